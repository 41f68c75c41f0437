<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="stone" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <properties><property name="normalMap" type="file" value="stone_normals.png"/><property name="shininess" type="float" value="14"/></properties>
 <image source="stone.png" width="256" height="96"/>
 <tile id="27"><animation><frame tileid="27" duration="120"/><frame tileid="28" duration="120"/><frame tileid="29" duration="120"/><frame tileid="30" duration="120"/></animation></tile>
 <tile id="31"><animation><frame tileid="31" duration="120"/><frame tileid="32" duration="120"/><frame tileid="33" duration="120"/><frame tileid="34" duration="120"/></animation></tile>
 <tile id="35"><animation><frame tileid="35" duration="120"/><frame tileid="36" duration="120"/><frame tileid="37" duration="120"/><frame tileid="38" duration="120"/></animation></tile>
 <tile id="39"><animation><frame tileid="39" duration="120"/><frame tileid="40" duration="120"/><frame tileid="41" duration="120"/><frame tileid="42" duration="120"/></animation></tile>
 <tile id="43"><animation><frame tileid="43" duration="120"/><frame tileid="44" duration="120"/><frame tileid="45" duration="120"/><frame tileid="46" duration="120"/></animation></tile>
 <tile id="47"><animation><frame tileid="47" duration="120"/><frame tileid="48" duration="120"/><frame tileid="49" duration="120"/><frame tileid="50" duration="120"/></animation></tile>
 <tile id="51"><animation><frame tileid="51" duration="120"/><frame tileid="52" duration="120"/><frame tileid="53" duration="120"/><frame tileid="54" duration="120"/></animation></tile>
 <tile id="55"><animation><frame tileid="55" duration="120"/><frame tileid="56" duration="120"/><frame tileid="57" duration="120"/><frame tileid="58" duration="120"/></animation></tile>
 <tile id="59"><animation><frame tileid="59" duration="120"/><frame tileid="60" duration="120"/><frame tileid="61" duration="120"/><frame tileid="62" duration="120"/></animation></tile>
 <tile id="68"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="69"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="70"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="71"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="72"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="73"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="74"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="75"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="76"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="77"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="78"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="79"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="80"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="81"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="82"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="83"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="84"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="85"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="86"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="87"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="88"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="89"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
 <tile id="90"><objectgroup><object id="1" x="0" y="0" width="16" height="16"></object></objectgroup></tile>
</tileset>
