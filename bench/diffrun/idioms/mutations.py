"""The code that can be inserted between any two statements of a template.

Each mutation is a template whose fields are these:

  {target}, {other}   existing variables of type {target_type} that may take any value
  {variable}          any existing integer variable
  {new}, {index}      new names; {new_type} is a random integer type
  {value}, {value2}   expressions of {wide_type}, an unsigned type that holds the result
  {condition}         a condition on existing variables
  {constant}, {mask}  literals
"""

from typing import NamedTuple


class Mutation(NamedTuple):
    weight: int
    code: str
    #: A definition at file scope that `code` uses.
    helper: str = ""


MUTATIONS = {
    "temporary": Mutation(6, "{new_type} @{new} = {value};"),
    "copy": Mutation(2, "{new_type} @{new} = {variable};"),
    "counter": Mutation(3, "{new_type} @{new} = {constant};"),
    "increment": Mutation(4, "{target} += ({wide_type}){constant};"),
    "accumulation": Mutation(4, "{target} += {value};"),
    "assignment": Mutation(2, "{target} = {value};"),
    "dead assignment": Mutation(
        2,
        """
        {target_type} {new} = {target};
        {target} = {value};
        ? observe();
        {target} = {new};""",
    ),
    "demanded bits": Mutation(
        3,
        """
        {new_type} {new} = {value};
        ? observe();
        {target} ^= {new} & {mask};""",
    ),
    "select": Mutation(
        3,
        """
        {new_type} @{new} = {constant};
        if ({condition}) {{
          {new} = {value};
        }}""",
    ),
    "common code": Mutation(
        2,
        """
        if ({condition}) {{
          ? event_count++;
          {target} ^= {value};
          ? consume(1);
        }} else {{
          ? {other} = {value2};
          {target} ^= {value};
        }}""",
    ),
    "invariant branch": Mutation(
        3,
        """
        if (verbosity & {mask}) {{
          {target} -= {value};
          ? observe();
        }}""",
    ),
    "cold branch": Mutation(
        3,
        """
        if ((uint32_t){variable} == 0x7e57ab1eu) {{
          {target} = {value};
          ? event_count += {constant};
        }}""",
    ),
    "closed-form loop": Mutation(
        2,
        """
        for ($J {index} = 0; {index} < ${{2;3;($J)({variable} & 7)}}; {index}++) {{
          {target} += ({wide_type})${{{index};{constant};{variable}}};
        }}""",
    ),
    "alias": Mutation(
        1,
        """
        {target_type} *{new} = {condition} ? &{target} : &{other};
        *{new} ^= {value};""",
    ),
    "escape": Mutation(1, "touch(&{target});"),
    "global": Mutation(2, "${{event_count +=;last_event =}} {value};"),
    "swap": Mutation(
        1,
        """
        {target_type} {new} = {target};
        {target} = {other};
        {other} = {new};""",
    ),
    "unused argument": Mutation(
        2,
        "{target} = {new}({target}, {value}, {constant});",
        """
        $FUNCTION uint64_t {new}({target_type} @current, int unused, int bias) {{
          current $OP= (uint64_t)bias;
          ? observe();
          return current;
        }}""",
    ),
    "promoted argument": Mutation(
        2,
        "{other} ^= {new}(&{target}, {value});",
        """
        $FUNCTION uint32_t {new}(const {target_type} *source, {new_type} @salt) {{
          uint32_t @loaded = *source;
          ? observe();
          return loaded $OP (uint32_t)salt;
        }}""",
    ),
}
