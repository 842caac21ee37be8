// Crashes in a frame below one that cannot be unwound without call frame
// information. Stock clang's debug info lacks the value of 'scaled' there.
int *volatile null_pointer;

__attribute__((noinline)) int read_value(int index) {
  return null_pointer[index];
}

__attribute__((noinline)) int read_record(int record) {
  volatile long buffer[8] = {0};
  int scaled = record * 100;
  if (record > 2)
    scaled += 7;
  return read_value(record) + record + buffer[record];
}
