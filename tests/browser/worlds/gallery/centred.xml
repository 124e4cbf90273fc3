<?xml version="1.0" encoding="UTF-8"?>
<tileset name="centred" tilewidth="16" tileheight="32" tilecount="2" columns="2" objectalignment="center">
 <tileoffset x="2" y="-3"/>
 <image source="tall.png" width="32" height="32"/>
</tileset>
