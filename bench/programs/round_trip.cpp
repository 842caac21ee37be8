// Parses a YAML document, edits it, emits it and parses the result.
#include "yaml-cpp/yaml.h"
#include <cstdlib>
#include <iostream>

static const char *const Document = R"(%YAML 1.2
---
defaults: &defaults {level: 2, debug: true, ratio: 0.75}
targets:
  - name: "first\tone \u00e9"   # a comment
    options: *defaults
    sources: [a.c, 'b''s.c', ~]
  - name: !custom second
    ? [compound, key]
    : 0x1f
    notes: |
      kept
        as it is
    folded: >-
      one long
      line
data: !!binary c2Fsdm9y
...
)";

static std::string edit(const std::string &Text) {
  YAML::Node Root = YAML::Load(Text);
  int Level = Root["defaults"]["level"].as<int>();
  for (YAML::Node Target : Root["targets"])
    Target["levels"].push_back(Level++);
  Root["defaults"]["ratio"] = Root["defaults"]["ratio"].as<double>() / 2;
  Root.remove("absent");
  YAML::Emitter Out;
  Out << YAML::Comment("edited") << YAML::Clone(Root);
  return Out.c_str();
}

int main(int Count, char **Arguments) {
  for (int Round = std::atoi(Arguments[Count - 1]); Round > 0; --Round) {
    std::cout << edit(edit(Document)) << '\n';
    for (const char *Bad : {"a: [1, 2", "a: *missing", "- x\ny: 1", "text"}) {
      try {
        std::cout << YAML::Load(Bad).as<int>() << '\n';
      } catch (const YAML::Exception &Error) {
        std::cout << Error.what() << '\n';
      }
    }
  }
}
