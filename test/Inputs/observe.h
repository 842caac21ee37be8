// Declares the functions of observe.c, for C and C++ tests.

#define NOINLINE __attribute__((noinline))
#define INLINE static inline __attribute__((always_inline))

#ifdef __cplusplus
extern "C" {
#endif

void observe(void);
void consume(long value);
long opaque(long value);

#ifdef __cplusplus
}
#endif
