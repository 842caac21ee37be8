// Linked into a program that salvor-meter has instrumented. It logs the
// operands of the records at each call, and puts the heap at a fixed address so
// that pointers can be compared between builds.
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

void salvor_probe(unsigned *Runs, const char *Site, unsigned Count, ...) {
  static FILE *Log;
  if (*Runs == RUNS_PER_CALL)
    return;
  ++*Runs;
  if (!Log && !(Log = fopen(getenv("SALVOR_PROBE_LOG"), "w")))
    abort();
  va_list Operands;
  va_start(Operands, Count);
  fputs(Site, Log);
  while (Count--)
    fprintf(Log, " %lx", va_arg(Operands, uint64_t));
  fputc('\n', Log);
  va_end(Operands);
}

// Each block follows its size, and none is used twice.
void *malloc(size_t Size) {
  static char *Next;
  if (!Next)
    Next = mmap((void *)0x200000000000, 1UL << 32, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0);
  size_t *Block = (size_t *)(Next + 16);
  Block[-1] = Size;
  Next += 16 + (Size + 15) / 16 * 16;
  return Block;
}

void free(void *Block) {}

void *calloc(size_t Count, size_t Size) { return malloc(Count * Size); }

void *realloc(void *Old, size_t Size) {
  size_t OldSize = Old ? ((size_t *)Old)[-1] : 0;
  void *New = malloc(Size);
  return OldSize ? memcpy(New, Old, OldSize < Size ? OldSize : Size) : New;
}
