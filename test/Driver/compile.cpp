// `salvor c++` loads the plugin, links the C++ library and keeps clang's code.
// RUN: %salvor c++ -O2 -g -### %s 2>&1 | FileCheck %s
// CHECK: "-cc1" {{.*}} "-fpass-plugin={{[^"]*}}/libsalvor.so"
// RUN: %salvor c++ -O2 -g -Werror %s -o %t && %t
// RUN: %same-code -O2 -g %s

int main(int count, char **) {
  try {
    throw count;
  } catch (int thrown) {
    return thrown - 1;
  }
}
