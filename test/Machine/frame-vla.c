// A variable-length array moves the stack pointer by an unknown distance.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s

#define BUFFER int buffer[size]
#include "Inputs/frame.h"

// STOP: inside
// EXPECT: up 1: size is 100
// EXPECT: up 1: late is 7
// EXPECT: up 1: spilled is 52.5
