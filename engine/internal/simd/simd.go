// Package simd holds the innermost loops of the range and interest stages, and prefetching. On an x86-64 CPU with
// AVX2 the loops run as vector instructions. Everywhere else, and under the build tag purego, they run as plain Go.
//
// Each loop has a portable version, which defines its result. All the arithmetic is on integers,
// so the two versions agree exactly.
package simd
