// Slots are reached through the frame pointer.
//
// RUN: %salvor cc -O2 -fno-omit-frame-pointer -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -fno-omit-frame-pointer -g %s

#define BUFFER int buffer[4]
#include "Inputs/frame.h"

// STOP: inside
// EXPECT: up 1: size is 100
// EXPECT: up 1: late is 7
// EXPECT: up 1: spilled is 52.5
// EXPECT: up 1: buffer[1] is 9
