"""The layers `roads`, `nodes` and `gaps`."""

import json
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

import numpy as np
import shapely

from fireroad.geo import Array, geometry_array
from fireroad.network.dead_ends import WaysOut
from fireroad.network.graph import Network
from fireroad.roads import Gap, Road
from fireroad.store.geopackage import (
    column_names,
    delete_rows,
    fid_of,
    quoted,
    read_rows,
    write_rows,
)
from fireroad.store.schema import LAYERS

FIELDS = Road._fields[1:-2]
DERIVED = ("from_node", "to_node", "length_m", "dead_end", "island")


def read_roads(database: Connection) -> list[Road]:
    # A road drawn in a GIS has no source. A person drew it.
    fields = ["coalesce(nullif(lower(trim(source)), ''), 'edited')", *FIELDS[1:], "fid"]
    extra = [x for x in column_names(database, "roads") if x not in LAYERS["roads"][1]]
    if not extra:
        return list(map(Road._make, read_rows(database, "roads", [*fields, "NULL"])))
    rows = read_rows(database, "roads", [*fields, *map(quoted, extra)])
    own = len(fields) + 1
    return [Road._make((*row[:own], dict(zip(extra, row[own:], strict=True)))) for row in rows]


def write_network(database: Connection, network: Network) -> None:
    """Bring every row up to date. Roads and nodes that stay keep theirs, and are not rewritten."""
    ids, derived = [road.id for road in network.roads], _derived(WaysOut(network))
    nodes = _write_nodes(database, network)[network.topology.ends]
    derived |= {"from_node": nodes[:, 0], "to_node": nodes[:, 1]}
    is_new, kept = np.array([x is None for x in ids], bool), [x for x in ids if x is not None]
    _delete_all_but(database, "roads", kept)
    _update(database, kept, {name: values[~is_new] for name, values in derived.items()})
    new = [road for road in network.roads if road.id is None]
    _insert(database, new, {name: values[is_new] for name, values in derived.items()})
    database.execute("DELETE FROM gaps")
    _insert_gaps(database, network.gaps)


def _write_nodes(database: Connection, network: Network) -> Array:
    """Returns each node's fid."""
    topology, kinds = network.topology, network.node_kinds
    rows = read_rows(database, "nodes", ["fid", "kind"])
    stored = geometry_array(row[0] for row in rows)
    twins = topology.nodes_at(shapely.bounds(stored).reshape(-1, 4)[:, :2])
    fids = np.zeros(len(kinds), int)
    for (_, fid, kind), node in zip(rows, twins.tolist(), strict=True):
        if node >= 0:
            fids[node] = fid
            if kind != kinds[node]:
                database.execute("UPDATE nodes SET kind = ? WHERE fid = ?", [kinds[node], fid])
    _delete_all_but(database, "nodes", fids.tolist())
    new = np.flatnonzero(fids == 0)
    points = shapely.points(topology.points[new])
    fids[new] = write_rows(database, "nodes", points, {"kind": kinds[new].tolist()}) + np.arange(
        len(new)
    )
    return fids


def _delete_all_but(database: Connection, layer: str, fids: Sequence[int]) -> None:
    database.execute(
        f"DELETE FROM {layer} WHERE fid NOT IN (SELECT value FROM json_each(?))", [json.dumps(fids)]
    )


def write_change(database: Connection, before: WaysOut, after: WaysOut) -> None:
    """Write only what differs, for a network that came from one call of `changed`."""
    old, new = before.network, after.network
    stayed = int(new.kept.sum())
    delete_rows(database, "roads", [old.roads[i].id for i in np.flatnonzero(~new.kept)])
    was, now = _derived(before), _derived(after)
    flags = ("dead_end", "island")
    differs = np.flatnonzero(np.any([was[x][new.kept] != now[x][:stayed] for x in flags], axis=0))
    _update(database, [new.roads[i].id for i in differs], {x: now[x][differs] for x in flags})

    twins = new.topology.nodes_at(old.topology.points)
    for node in np.flatnonzero(old.node_kinds != np.append(new.node_kinds, "gone")[twins]):
        fid = fid_of(database, "nodes", shapely.Point(old.topology.points[node]))
        if twins[node] < 0:
            delete_rows(database, "nodes", [fid])
        else:
            database.execute(
                "UPDATE nodes SET kind = ? WHERE fid = ?", [new.node_kinds[twins[node]], fid]
            )
    fids = np.array([_node_fid(database, new, x) for x in new.topology.ends[stayed:].ravel()], int)
    added = {name: values[stayed:] for name, values in now.items()}
    first = _insert(
        database, new.roads[stayed:], added | {"from_node": fids[::2], "to_node": fids[1::2]}
    )
    new.roads[stayed:] = [
        road._replace(id=fid) for fid, road in enumerate(new.roads[stayed:], first)
    ]

    old_gaps, new_gaps = ({id(gap): gap for gap in x.gaps} for x in (old, new))
    gone = [gap for key, gap in old_gaps.items() if key not in new_gaps]
    delete_rows(database, "gaps", [fid_of(database, "gaps", gap.line) for gap in gone])
    _insert_gaps(database, [gap for key, gap in new_gaps.items() if key not in old_gaps])


def _derived(ways_out: WaysOut) -> dict[str, Array]:
    network = ways_out.network
    nodes = network.topology.ends.T + 1
    values = (*nodes, network.length_m.round(2), ways_out.dead_end, ways_out.island)
    return dict(zip(DERIVED, values, strict=True))


def _node_fid(database: Connection, network: Network, node: int) -> int:
    point = shapely.Point(network.topology.points[node])
    kind = {"kind": [network.node_kinds[node]]}
    return fid_of(database, "nodes", point) or write_rows(
        database, "nodes", geometry_array([point]), kind
    )


def _update(database: Connection, fids: Sequence[int | None], fields: dict[str, Array]) -> None:
    names, values = ", ".join(fields), ", ".join(f"?{n}" for n in range(1, len(fields) + 1))
    database.executemany(
        f"UPDATE roads SET ({names}) = ({values}) WHERE fid = ? AND ({names}) IS NOT ({values})",
        zip(*(column.tolist() for column in fields.values()), fids, strict=True),
    )


def _insert(database: Connection, roads: Sequence[Road], derived: dict[str, Array]) -> int:
    fields: dict[str, Any] = {name: values.tolist() for name, values in derived.items()}
    fields |= {name: [getattr(road, name) for road in roads] for name in FIELDS}
    for name in column_names(database, "roads"):
        if name not in fields:
            fields[name] = [(road.extra or {}).get(name) for road in roads]
    return write_rows(database, "roads", geometry_array(road.line for road in roads), fields)


def _insert_gaps(database: Connection, gaps: Sequence[Gap]) -> None:
    lines = geometry_array(gap.line for gap in gaps)
    write_rows(database, "gaps", lines, {"likelihood": [gap.likelihood for gap in gaps]})
