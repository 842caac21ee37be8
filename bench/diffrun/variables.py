"""Selects the scalars of a variable that the run compares, and names their paths."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from debugharness.interface import CommandError
from debugharness.values import Kind

from .trace import Scalar, Variable

if TYPE_CHECKING:
    from debugharness.gdb_backend import GdbFrame
    from debugharness.gdb_values import Field, GdbValue, GdbVariable

MAX_ELEMENTS = 12
MAX_INDIRECTIONS = 3
TUPLE_ELEMENT = re.compile(r"std::_Head_base<(\d+)")


@dataclass(frozen=True)
class Path:
    """The way from a variable to one of its parts."""

    text: str = ""
    access: str = "direct"
    indirection_count: int = 0

    def append(self, suffix: str) -> Path:
        return replace(self, text=self.text + suffix)

    def dereference(self, access: str, suffix: str = "") -> Path:
        return Path(self.text + suffix, access, self.indirection_count + 1)


def get_address(pointer: GdbValue) -> int:
    if (text := pointer.require_available().format_address()) is None:
        raise CommandError("<synthetic pointer>")
    return int(text, 16)


def iterate_tree(node: GdbValue, depth: int = 0) -> Iterator[GdbValue]:
    """Yields the nodes of a std::map in order; `depth` bounds a corrupt tree."""
    if get_address(node) and depth < MAX_ELEMENTS:
        yield from iterate_tree(node["_M_left"], depth + 1)
        yield node
        yield from iterate_tree(node["_M_right"], depth + 1)


class VariableReader:
    """Reads one variable. In the reference build, it omits what has no value."""

    def __init__(
        self, variable: GdbVariable, frame: GdbFrame, is_reference: bool
    ) -> None:
        self.variable = variable
        self.frame = frame
        self.is_reference = is_reference
        self.scalars: Variable = {}

    def read_variable(self) -> Variable:
        self.read_part(Path(), self.variable.read_value)
        return self.scalars

    def add_scalar(self, path: Path, text: str) -> None:
        self.scalars[path.text] = Scalar(text, path.access)

    def read_part(self, path: Path, get_value: Callable[[], GdbValue]) -> None:
        """Reads `get_value()`, and records a failure as an error at `path`."""
        try:
            self.read_value(path, get_value())
        except CommandError as error:
            if not re.search("optimized out|synthetic", str(error)):
                self.add_scalar(path, f"<{error}>")

    def read_value(self, path: Path, value: GdbValue) -> None:
        match value.get_kind():
            case Kind.ARRAY:
                self.read_array(path, value)
            case Kind.STRUCT:
                template = value.get_template_name()
                reader = LIBRARY_READERS.get(template, VariableReader.read_structure)
                reader(self, path, value)
            case Kind.UNION:
                self.read_union(path, value)
            case Kind.POINTER | Kind.REFERENCE:
                self.read_indirect(path, value.require_available())
            case _:
                if (text := value.require_available().format_text())[0] != "<":
                    self.add_scalar(path, text.split()[0])

    def read_elements(self, path: Path, elements: GdbValue, count: int) -> None:
        for index in range(min(count, MAX_ELEMENTS)):
            self.read_part(path.append(f"[{index}]"), lambda: elements[index])

    def read_array(self, path: Path, value: GdbValue) -> None:
        # gdb gives size 0 to a variable-length array whose bound is unavailable.
        count = value.get_size() // max(value.get_element_size(), 1)
        if count and not path.text and self.variable.has_dynamic_type():
            self.add_scalar(path.append(".length"), str(count))
        self.read_elements(path, value, count)

    def read_fields(self, path: Path, value: GdbValue, fields: list[Field]) -> None:
        for field in fields:
            if element := TUPLE_ELEMENT.match(field.name or ""):
                suffix = f"<{element[1]}>"
            else:
                suffix = "" if field.is_base_class else f".{field.name}"
            self.read_part(path.append(suffix), lambda: value[field])

    def read_structure(self, path: Path, value: GdbValue) -> None:
        # A vtable pointer is artificial.
        members = [field for field in value.get_fields() if not field.is_artificial]
        self.read_fields(path, value, members)

    def read_union(self, path: Path, value: GdbValue) -> None:
        """In the reference build, reads only the member that NAME_active selects."""
        fields = value.get_fields()
        if self.is_reference:
            selector = self.frame.find_variable(f"{self.variable.name}_active")
            if path.text or selector is None:
                return
            fields = [fields[int(selector.read_value())]]
        self.read_fields(path, value, fields)

    def read_indirect(self, path: Path, value: GdbValue) -> None:
        """Follows a reference, an implicit pointer or a pointer parameter."""
        address = value.format_address()
        is_implicit = address is None
        access, suffix = "reference", ""
        if value.get_kind() is Kind.POINTER:
            if address is not None:
                self.add_scalar(path, address)
                if path.text or not self.variable.is_parameter or address == "0x0":
                    return
            access = "reference" if self.variable.name == "this" else "pointer"
            suffix = "[0]"
        if path.indirection_count < MAX_INDIRECTIONS:
            target = path.dereference(path.access if is_implicit else access, suffix)
            self.read_part(target, value.dereference)

    def read_vector(self, path: Path, value: GdbValue) -> None:
        start, finish = value["_M_impl"]["_M_start"], value["_M_impl"]["_M_finish"]
        size = (get_address(finish) - get_address(start)) // start.get_element_size()
        self.add_scalar(path.append(".size()"), str(size))
        self.read_elements(path.dereference("container"), start, size)

    def read_string(self, path: Path, value: GdbValue) -> None:
        size = int(value["_M_string_length"].require_available())
        self.add_scalar(path.append(".size()"), str(size))
        characters = value["_M_dataplus"]["_M_p"].require_available()
        self.read_elements(path.dereference("container"), characters, size)

    def read_map(self, path: Path, value: GdbValue) -> None:
        tree = value["_M_t"]
        size = int(tree["_M_impl"]["_M_node_count"].require_available())
        self.add_scalar(path.append(".size()"), str(size))
        nodes = iterate_tree(tree["_M_impl"]["_M_header"]["_M_parent"])
        entries_path = path.dereference("container")
        for index, node in enumerate(itertools.islice(nodes, MAX_ELEMENTS)):
            # An entry follows the links of its node.
            entry = node[1].cast_to_template_argument(tree, 1)
            self.read_part(entries_path.append(f"[{index}]"), lambda: entry)

    def read_optional(self, path: Path, value: GdbValue) -> None:
        payload = value["_M_payload"]
        self.read_part(path.append(".has_value()"), lambda: payload["_M_engaged"])
        if not self.is_reference or int(payload["_M_engaged"]):
            storage = payload["_M_payload"]
            self.read_part(path.append(".value()"), lambda: storage["_M_value"])


#: The readers of libstdc++'s classes whose members alone do not give their value.
LIBRARY_READERS = {
    "std::vector": VariableReader.read_vector,
    "std::__cxx11::basic_string": VariableReader.read_string,
    "std::map": VariableReader.read_map,
    "std::optional": VariableReader.read_optional,
}
