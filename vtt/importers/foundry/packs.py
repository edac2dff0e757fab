"""The documents in a Foundry module's packs."""

from typing import Any

from vtt import limits
from vtt.encodings import decode_text
from vtt.errors import FileProblem
from vtt.importers.common.bundle import Bundle, Key, key_of
from vtt.importers.common.opened import Import
from vtt.importers.common.text import parse_json
from vtt.importers.common.values import Value
from vtt.importers.foreign import EXPORT_THE_PACK
from vtt.importers.foundry.manifests import MANIFESTS

_WANTED = ("scene", "actor", "adventure", "")
_SOURCES = (".json", ".yml", ".yaml")
_KEPT_IN = {"_source", "source", "sources", "src", "packs", "json", "yaml"}  # with a folder for each pack
_MOST_PACKS = 500


def opened_at_root(bundle: Bundle) -> tuple[Bundle, Value]:
    """The module's own files, and its manifest. A zip often has them in a folder."""
    manifests = [key for key in bundle.members if key[-1] in MANIFESTS]
    if not manifests:
        packs = next((key[: key.index("packs")] for key in bundle.members if "packs" in key[:2]), ())
        return bundle.under(packs), Value(None)
    key = min(manifests, key=lambda key: (len(key), MANIFESTS.index(key[-1])))
    if len({each[:-1] for each in manifests if len(each) == len(key)}) > 1:
        raise FileProblem("It holds several Foundry modules. Open the folder of one of them.")
    try:
        documents = _parsed(key, bundle.read(key, limits.JSON_BYTES))
    except FileProblem as error:
        raise FileProblem(f"It is a Foundry module whose {key[-1]} can't be read. {error}") from error
    return bundle.under(key[:-1]), Value(documents[0] if documents else None)


def pack_documents(module: Bundle, manifest: Value, job: Import) -> list[Any]:
    """A file that can't be read costs only itself."""
    files, documents, room = _pack_files(module, manifest, job), [], limits.JSON_BYTES
    for done, key in enumerate(files):
        job.progress(0.2 * done / len(files), "Reading the packs")
        data = b""
        try:
            data = module.read(key, limits.JSON_BYTES)
            if len(data) <= room:
                documents += _parsed(key, data)
        except FileProblem as error:
            job.warn(f"Left out {module.members[key].name}. {error}")
            room -= 0 if data else limits.JSON_BYTES // 8  # or a zip of oversized files would be unpacked for ever
        if (room := room - len(data)) < 0:
            raise FileProblem(f"Its packs are damaged, or come to more than the limit of {limits.JSON_BYTES >> 20} MB.")
    return documents


def _pack_files(module: Bundle, manifest: Value, job: Import) -> list[Key]:
    packs, others = {}, []
    for pack in manifest["packs"].items(_MOST_PACKS):
        name = pack["name"].words()
        label = pack["label"].words(name)[:60]
        if pack["type"].otherwise(pack["entity"]).words().lower() in _WANTED:
            packs[_stem(key_of(pack["path"].words()) or key_of(f"packs/{name}"))] = name, label
        else:
            others.append(label)
    stores = {key[:-1] for key in module.members if key[-1] == "current" or key[-1].endswith(".ldb")}
    if not manifest["packs"].items():
        paths = [*stores, *(_stem(key) for key in module.members if key[-1].endswith(".db"))]
        packs = {path: (path[-1], path[-1]) for path in sorted(paths) if path[:1] == ("packs",)}
        packs["packs",] = "", ""
    if ("world.json",) in module.members:
        packs |= {("data", name): (name, name) for name in ("scenes", "actors")}

    files: list[Key] = []
    sources = [key for key in module.members if key[-1].endswith(_SOURCES) and key[-1] not in MANIFESTS]
    shut = []
    for path, (name, label) in packs.items():
        folders, lines = {path[-1], *key_of(name)}, (*path[:-1], f"{path[-1]}.db")
        own = [key for key in sources if _stem(key)[: len(path)] == path]
        own = own or [key for key in sources if not (folders.isdisjoint(key[:-1]) or _KEPT_IN.isdisjoint(key[:-1]))]
        if lines in module.members and not (own and path in stores):  # Foundry leaves the .db behind as it converts it
            files.append(lines)
            if path in stores:
                job.warn(f"Read the pack “{label}” from its .db file, which may be older than its LevelDB folder.")
        elif own:
            files += own
        elif path in stores:
            shut.append(f"“{label}”")
        elif label:
            job.warn(f"The pack “{label}” is listed, but is not in the module.")
    if shut:
        job.warn(f"Fivefoot can't read packs that are kept as LevelDB: {', '.join(shut)}. {EXPORT_THE_PACK}")
    if others:
        job.warn(f"Left out the packs that hold neither scenes nor actors: {', '.join(others)}.")
    return list(dict.fromkeys(files))


def _stem(path: Key) -> Key:
    return (*path[:-1], path[-1].rpartition(".")[0]) if path and path[-1].endswith((".db", *_SOURCES)) else path


def _parsed(key: Key, data: bytes) -> list[Any]:
    if (text := decode_text(data)) is None:
        raise FileProblem("It is not text.")
    if key[-1].endswith((".yml", ".yaml")):
        from vtt.importers.common.yaml_text import parse_yaml

        return parse_yaml(text)
    return parse_json(text)
