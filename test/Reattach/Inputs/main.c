int read_record(int record);

int main(int count, char **arguments) { return read_record(count + 4) + 1; }
