"""Draw a GeoPackage as QGIS opens it: render_with_qgis.py FILE OUT.png WEST SOUTH EAST NORTH."""

import os
import sys

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from qgis import core
from qgis.PyQt.QtCore import QSize

path, picture, *bounds = sys.argv[1:]
application = core.QgsApplication([], False)
application.initQgis()
names = ("places", "dead_ends", "nodes", "routes", "roads", "gaps", "hazards", "field_copy")
layers = [core.QgsVectorLayer(f"{path}|layername={x}", x) for x in (*names, "coverage")]
layers.append(core.QgsRasterLayer(path, "imagery"))
assert all(layer.isValid() for layer in layers)
settings = core.QgsMapSettings()
settings.setLayers(layers)
core.QgsProject.instance().addMapLayers(layers)
scopes = core.QgsExpressionContextUtils.globalProjectLayerScopes(None)
settings.setExpressionContext(core.QgsExpressionContext(scopes))
settings.setDestinationCrs(layers[-1].crs())
settings.setOutputSize(QSize(1200, 1200))
settings.setOutputDpi(96)
view = core.QgsRectangle(*map(float, bounds))
settings.setExtent(settings.layerExtentToOutputExtent(layers[0], view))
job = core.QgsMapRendererSequentialJob(settings)
job.start()
job.waitForFinished()
job.renderedImage().save(picture)
os._exit(len(job.errors()))  # QGIS can crash while Python tidies up
