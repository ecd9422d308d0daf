"""The roads in OpenStreetMap's formats, for routers."""
