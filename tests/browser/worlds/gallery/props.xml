<?xml version="1.0" encoding="UTF-8"?>
<tileset name="props" tilewidth="24" tileheight="40" tilecount="2" columns="0">
 <tile id="0"><image source="sign.png" width="24" height="40"/></tile>
 <tile id="3"><image source="crate.png" width="20" height="12"/></tile>
</tileset>
