<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="en">
<context>
<name>fireroad</name>
<message>
<source>--cluster needs Dask. Install Fireroad with its extra: fireroad[cluster].</source>
<translation>A cluster needs Dask, which is not installed. Map on this computer.</translation>
</message>
<message>
<source>No Dask scheduler answers at {address}. Start one with `dask scheduler`, and give its address, such as tcp://HOST:8786.</source>
<translation>No Dask cluster answers at {address}. Map on this computer.</translation>
</message>
<message>
<source>--cluster is not in the installer. Leave it out, or install with pip.</source>
<translation>This installation cannot use a cluster.</translation>
</message>
<message>
<source>{troubles} Use --device cpu.</source>
<translation>{troubles} Map without the GPU.</translation>
</message>
<message>
<source>The {device} failed. Use --device cpu.</source>
<translation>The {device} failed. Try again.</translation>
</message>
<message>
<source>{path} is damaged or is not a Fireroad model. Use a file made by `fireroad train`.</source>
<translation>{path} is damaged or is not a Fireroad model. Install Fireroad again.</translation>
</message>
<message>
<source>No suspected gap is within {picking_reach_m:g} m of {position}. `fireroad gaps` lists them.</source>
<translation>No suspected gap is within {picking_reach_m:g} m of {position}. They are listed under Correct.</translation>
</message>
<message>
<source>Give one letter for each band with --bands, such as rgb or bgrn.</source>
<translation>Under Files, type one letter for each band, such as rgb or bgrn, and press Try again.</translation>
</message>
<message>
<source>--bands {order} does not fit {path}, which has {count} band(s). It needs r, g and b once each. {remedy}</source>
<translation>The band order {order} does not fit {path}, which has {count} band(s). It needs r, g and b once each. {remedy}</translation>
</message>
<message>
<source>{path} has no red, green and blue bands. Use a colour image, or --bands gray if this is a black-and-white photograph. Stack bands from separate files first, with gdalbuildvrt -separate.</source>
<translation>{path} has no red, green and blue bands. Use a colour image. If this is a black-and-white photograph, type gray as the band order under Files, and press Try again. Join bands from separate files in a GIS first.</translation>
</message>
<message>
<source>Ask the supplier for its EPSG code, and give it as --crs EPSG:CODE.</source>
<translation>Ask the supplier for its EPSG code, type it under Files as EPSG:CODE, and press Try again.</translation>
</message>
<message>
<source>{path} is not orthorectified, so its roads would be misplaced. Rectify it first, for example with gdalwarp.</source>
<translation>{path} is not orthorectified, so its roads would be misplaced. Ask the supplier for an orthophoto, or rectify it in a GIS.</translation>
</message>
<message>
<source>{path} has no infrared band, and this model needs one. Name it with --bands, such as rgbn, or use a model without infrared.</source>
<translation>{path} has no infrared band, and this model needs one. Use imagery that has one.</translation>
</message>
<message>
<source>{files}: --crs is not used, because the file names its own coordinate system.</source>
<translation>{files}: the coordinate system that you gave is not used, because the file names its own.</translation>
</message>
<message>
<source>{files}: the band order is not stated, so {order} is assumed. --bands sets another.</source>
<translation>{files}: the band order is not stated, so {order} is assumed.</translation>
</message>
<message>
<source>{path} is not an image. Put --roads before a file of known roads.</source>
<translation>{path} is not an image. If it holds known roads, drop it on the window by itself.</translation>
</message>
<message>
<source>There is nothing to map. Name an image or a folder, or give --roads.</source>
<translation>There is nothing to map. Drop an image, a folder or a file of known roads on the window.</translation>
</message>
<message>
<source>GPX tracks count as inferred, since they may be walks. --driven confirms them.</source>
<translation>GPX tracks count as guessed, since they may be walks. To confirm them, drop them on the window again and choose "GPS track, driven" under Files.</translation>
</message>
<message>
<source>This map has no roads. Map imagery that shows some, or add --roads.</source>
<translation>This map has no roads. Drop imagery that shows some, or a file of known roads, on the window.</translation>
</message>
<message>
<source>There are {count} places to rank, and it takes 1 to {most}. Mark them with `fireroad places --kind`, or give them with --from or --places.</source>
<translation>There are {count} places to rank, and it takes 1 to {most}. Mark or remove them under Places.</translation>
</message>
<message>
<source>Name another safe place with --to, or look for a way out on foot.</source>
<translation>Mark another safe place under Places, or look for a way out on foot.</translation>
</message>
<message>
<source>This map has no safe place and no main road. Say where it is safe with --to, or mark a place with `fireroad places --kind safe`.</source>
<translation>This map has no safe place and no main road. Mark a safe place under Places.</translation>
</message>
<message>
<source>NOT SAFE: the start is inside a hazard, and `fireroad escape` shows its exits.</source>
<translation>NOT SAFE: the start is inside a hazard. The Escape button under Route shows its exits.</translation>
</message>
<message>
<source>{path} is not a vehicle profile: {error}. `fireroad vehicles` shows an example.</source>
<translation>{path} is not a vehicle profile: {error}. Correct the file, or choose a vehicle from the list under Route.</translation>
</message>
<message>
<source>There is no map at {path}. Check the name, or run `fireroad map`.</source>
<translation>There is no map at {path}. Open another, or drop imagery on the window to make one.</translation>
</message>
<message>
<source>{path} is a Fireroad map, not a file of known roads. Add to it with -o.</source>
<translation>{path} is a Fireroad map, not a file of known roads. Open it, and then drop what you want to add on the window.</translation>
</message>
<message>
<source>There is no hazard named {name!r}. `fireroad hazards` lists them.</source>
<translation>There is no hazard named {name!r}.</translation>
</message>
<message>
<source>There is no place named {name!r}. `fireroad places` lists them.</source>
<translation>There is no place named {name!r}.</translation>
</message>
<message>
<source>--centerlines must be one of: {choices}.</source>
<translation>The way of tracing roads must be one of: {choices}.</translation>
</message>
<message>
<source>A cluster maps on its CPUs. Leave out --device gpu.</source>
<translation>A cluster maps on its CPUs, not on a GPU.</translation>
</message>
</context>
</TS>