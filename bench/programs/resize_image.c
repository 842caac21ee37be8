// Scales a generated picture up and down with stb_image_resize.
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image_resize.h>
#include <stdio.h>

enum { Side = 48, Channels = 3, Large = 2 * Side };

static float Picture[Side * Side * Channels], Scaled[Large * Large * Channels];
static unsigned char Bytes[Side * Side * Channels], Small[Side * Side];

int main(int Argc, char **Argv) {
  long Rounds = Argc > 1 ? strtol(Argv[1], NULL, 10) : 1;
  for (int I = 0; I < Side * Side * Channels; ++I) {
    Bytes[I] = (unsigned char)(I * 37 % 251);
    Picture[I] = (float)Bytes[I] / 256;
  }
  for (long Round = 0; Round < Rounds; ++Round) {
    stbir_resize_float(Picture, Side, Side, 0, Scaled, Large, Large, 0,
                       Channels);
    stbir_resize_float(Scaled, Large, Large, 0, Picture, Side, Side, 0,
                       Channels);
    stbir_resize_uint8(Bytes, Side, Side, 0, Small, Side / 2, Side / 2, 0,
                       Channels);
  }
  printf("%.4f %d\n", Picture[100], Small[100]);
  return 0;
}
