<?xml version="1.0" encoding="UTF-8"?>
<tileset name="grid" tilewidth="16" tileheight="16" margin="1" spacing="2" tilecount="8" columns="4">
 <image source="grid.png" trans="ff00ff" width="72" height="36"/>
 <tile id="7">
  <animation>
   <frame tileid="5" duration="900"/>
   <frame tileid="6" duration="900"/>
  </animation>
 </tile>
</tileset>
