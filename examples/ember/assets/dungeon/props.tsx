<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="16" tileheight="32" tilecount="16" columns="16" objectalignment="bottom">
 <properties><property name="normalMap" type="file" value="props_normals.png"/><property name="shininess" type="float" value="14"/></properties>
 <image source="props.png" width="256" height="32"/>
 <tile id="0"><objectgroup><object id="1" x="1" y="0" width="14" height="32"></object></objectgroup></tile>
 <tile id="1"><objectgroup><object id="1" x="2" y="18" width="12" height="14"><ellipse/></object></objectgroup></tile>
 <tile id="2"><objectgroup><object id="1" x="1" y="18" width="14" height="14"></object></objectgroup></tile>
 <tile id="3"><objectgroup><object id="1" x="1" y="21" width="14" height="11"></object></objectgroup></tile>
 <tile id="4"><properties><property name="castShadows" type="bool" value="false"/></properties><objectgroup><object id="1" x="2" y="27" width="12" height="5"></object></objectgroup></tile>
 <tile id="8"><animation><frame tileid="8" duration="120"/><frame tileid="9" duration="120"/><frame tileid="10" duration="120"/><frame tileid="11" duration="120"/></animation></tile>
</tileset>
