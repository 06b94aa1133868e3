//go:build !purego

#include "textflag.h"

// func countBelow(ascending []world.Slot, s world.Slot) int
//
// A binary search narrows the list to at most 32 Slots. Four comparisons of eight Slots then count the rest.
TEXT ·countBelow(SB), NOSPLIT, $0-40
	MOVQ ascending_len+8(FP), CX
	CMPQ CX, $8
	JB   portable
	CMPB ·hasAVX2(SB), $0
	JEQ  portable
	MOVQ ascending_base+0(FP), SI
	MOVL s+24(FP), DX
	XORQ AX, AX                   // every Slot before index AX is below s, and none from index AX+CX is
	CMPQ CX, $32
	JBE  count

halve:
	MOVQ    CX, BX
	SHRQ    $1, BX
	SUBQ    BX, CX
	ADDQ    AX, BX
	CMPL    (SI)(BX*4), DX
	CMOVQLT BX, AX
	CMPQ    CX, $32
	JA      halve

count:
	LEAQ         (SI)(AX*4), SI
	VMOVD        DX, X0
	VPBROADCASTD X0, Y0
	LEAQ         -8(CX), DI // the last index at which eight Slots can be read
	XORL         R8, R8     // bit i is set if Slot AX+i is below s

// COMPARE takes the eight Slots at an index, or the last eight. Where two loads overlap, they set the same bits.
#define COMPARE(index) \
	MOVL      $index, CX;         \
	CMPQ      CX, DI;             \
	CMOVQGT   DI, CX;             \
	VPCMPGTD  (SI)(CX*4), Y0, Y1; \
	VMOVMSKPS Y1, BX;             \
	SHLL      CX, BX;             \
	ORL       BX, R8

	COMPARE(0)
	COMPARE(8)
	COMPARE(16)
	COMPARE(24)
	POPCNTL R8, R8
	ADDQ    R8, AX
	MOVQ    AX, ret+32(FP)
	VZEROUPPER
	RET

portable:
	JMP ·countBelowPortable(SB)
