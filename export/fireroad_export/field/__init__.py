"""The field GeoPackage, for QField, QGIS and another laptop."""
