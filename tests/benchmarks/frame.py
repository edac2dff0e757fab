"""A frame with the whole of the large map in view, against a plain QGraphicsScene."""

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap, QPolygonF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from tests.benchmarks import gestures, maps
from tests.benchmarks.rig import FULL_HD
from tests.benchmarks.rulings import sight_polygon
from tests.benchmarks.timing import Row, faster, spread, timed
from vtt.geometry.sight_mask import of_polygon, union
from vtt.geometry.squares import centre
from vtt.pictures.decoding import decode
from vtt.tactics.barriers import barriers


def whole_map(rig, _folder):
    """After a walk of 1,000 squares. Ours is the GM's window, with all its lights, doors and tokens."""
    game = maps.built("large")
    scene = game.scene
    seen = [sight_polygon(barriers(scene), centre(square)) for square in maps.wander(game, 1000)]
    explored = union(of_polygon(polygon, (scene.columns, scene.rows)) for polygon in seen)
    rig.open(game.with_scene(scene.but(fog=scene.fog.with_explored(explored))))
    rig.canvas.fit()
    rig.rest()
    panning = gestures.pan(rig, pixels=4)

    fog = _fog_path(scene, seen)
    points = np.random.default_rng(1).uniform(0, 200, (400, 2))
    agree = [fog.contains(QPointF(*point)) for point in points.tolist()] != explored.holds(points)
    assert agree.mean() > 0.98, "the baseline's fog covers other ground"
    rig.canvas.fit()
    rig.rest()
    view = _plain_view(game, fog)
    whole, theirs = [], []
    for _ in range(10):  # in turns, so that a slow spell of the machine falls on both
        whole += [timed(rig.canvas.repaint)[0] for _ in range(8)]
        theirs += [timed(view.viewport().repaint)[0] for _ in range(2)]
    view.close()
    yield faster("a frame with the whole map in view, all of it repainted", whole, "plain scene", theirs, 8)
    yield Row("a frame with the whole map in view, in a pan", spread(panning))


def _fog_path(scene, seen):
    shapes = [shapely.make_valid(shapely.Polygon(polygon), method="structure") for polygon in seen]
    path = QPainterPath()
    for ring in shapely.get_rings(shapely.get_parts(shapely.box(0, 0, *[scene.rows] * 2) - shapely.union_all(shapes))):
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in ring.coords]))
    return path


def _plain_view(game, fog):
    view, whole = QGraphicsView(), QRectF(0, 0, game.scene.columns, game.scene.rows)
    scene = QGraphicsScene(whole, view)
    picture = scene.addPixmap(QPixmap.fromImage(decode(game.pictures[game.scene.backdrop.picture])))
    picture.setScale(whole.width() / maps.PICTURE_SIDE)
    picture.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
    scene.addPath(fog, Qt.PenStyle.NoPen, QColor(0, 0, 0, 120))
    for creature in game.scene.creatures:
        scene.addEllipse(*creature.at, 1, 1, Qt.PenStyle.NoPen, QColor("red"))
    view.setScene(scene)
    view.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    view.resize(*FULL_HD)
    view.show()
    view.fitInView(whole, Qt.AspectRatioMode.KeepAspectRatio)
    QTest.qWaitForWindowExposed(view)
    return view
