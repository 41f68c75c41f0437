<tileset name="rock" tilewidth="4" tileheight="4" spacing="0" margin="0" tilecount="4" columns="2">
 <tileoffset x="0" y="1"/>
 <grid orientation="isometric" width="4" height="2"/>
 <properties><property name="normalMap" type="file" value="tiles.png"/><property name="shininess" type="float" value="8"/></properties>
 <image source="tiles.png" trans="0000ff" width="8" height="8"/>
 <tile id="1" type="Wall">
  <objectgroup><object id="1" x="0" y="0" width="4" height="2"/><object id="2" x="0" y="2"><polygon points="0,0 4,0 2,2"/></object></objectgroup>
  <animation><frame tileid="0" duration="100"/><frame tileid="3" duration="50"/></animation>
 </tile>
</tileset>
