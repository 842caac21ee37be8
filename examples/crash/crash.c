// Looks up a record in a file of pages, and crashes on one that is not loaded.
// Record 50 is at offset 5000, so it starts at 5064 and its field 3 is at 5076.

#define NOINLINE __attribute__((noinline))

enum { PageSize = 4096, HeaderSize = 64, RecordSize = 100 };

static char first_page[PageSize];
char *pages[8] = {first_page};

NOINLINE int read_byte(long position) {
  return pages[position / PageSize][position % PageSize];
}

NOINLINE int read_field(long start, int field) {
  return read_byte(start + 4 * field);
}

NOINLINE int is_deleted(long record) {
  long offset = record * RecordSize;
  long start = HeaderSize + offset;
  return read_field(start, 3) & 1;
}

int main(void) { return is_deleted(7) + is_deleted(50); }
