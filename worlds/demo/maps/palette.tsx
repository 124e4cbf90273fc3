<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="palette" tilewidth="16" tileheight="16" tilecount="15" columns="5">
 <image source="palette.xpm" width="80" height="48"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="cave"/>
 <tile id="2" type="sand"/>
 <tile id="3" type="field"/>
 <tile id="4" type="dirt"/>
 <tile id="5" type="paving"/>
 <tile id="6" type="planks"/>
 <tile id="7" type="water">
  <properties>
   <property name="low_obstacle" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8" type="lava">
  <properties>
   <property name="low_obstacle" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9" type="pit">
  <properties>
   <property name="low_obstacle" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10" type="fence">
  <properties>
   <property name="low_obstacle" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11" type="rock">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12" type="trees">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13" type="masonry">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14" type="house">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
