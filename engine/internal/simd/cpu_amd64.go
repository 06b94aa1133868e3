//go:build !purego

package simd

var hasAVX2 = detectAVX2()

// detectAVX2 reports whether the CPU has AVX2 and POPCNT, and the operating system saves the vector registers.
func detectAVX2() bool {
	const (
		popcntOSXSaveAVX = 1<<23 | 1<<27 | 1<<28 // in ECX of leaf 1
		avx2             = 1 << 5                // in EBX of leaf 7
		xmmAndYMM        = 1<<1 | 1<<2           // in XCR0
	)
	if lastLeaf, _, _ := cpuid(0); lastLeaf < 7 {
		return false
	}
	_, _, features := cpuid(1)
	_, extended, _ := cpuid(7)
	return features&popcntOSXSaveAVX == popcntOSXSaveAVX && extended&avx2 != 0 && xcr0()&xmmAndYMM == xmmAndYMM
}

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

func xcr0() uint32
