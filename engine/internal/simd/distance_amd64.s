//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Both functions take four items at a time. The last four may overlap the
// four before, and then set the same bits again. A short list goes to the portable version. So does a
// Slot that is out of range, and the portable version then panics.
//
// DI is the Discs, and DX their number. CX is the index of the four items, and R9 the index of the last
// four. R8 is the result.

// OFFSET sets AX to the offset in DI of the Disc of the Slot at an address. A Disc is 1<<4 bytes.
#define OFFSET(slot) \
	MOVL slot, AX; \
	CMPQ AX, DX;   \
	JAE  portable; \
	SHLQ $4, AX

// CENTRES loads the Discs of four Slots into Y5 and Y6, and puts their centres in the four lanes of a register.
// Plain loads are faster than a gather instruction on most CPUs.
#define CENTRES(slot0, slot1, slot2, slot3, to) \
	OFFSET(slot0);                      \
	VMOVDQU     (DI)(AX*1), X5;         \
	OFFSET(slot1);                      \
	VMOVDQU     (DI)(AX*1), X6;         \
	OFFSET(slot2);                      \
	VINSERTI128 $1, (DI)(AX*1), Y5, Y5; \
	OFFSET(slot3);                      \
	VINSERTI128 $1, (DI)(AX*1), Y6, Y6; \
	VPUNPCKLQDQ Y6, Y5, to

// DISTANCES sets Y0 to the squared distances between the centres in Y0 and in Y1.
#define DISTANCES \
	VPSUBD  Y1, Y0, Y0;  \
	VPSRLQ  $32, Y0, Y2; \
	VPMULDQ Y0, Y0, Y0;  \
	VPMULDQ Y2, Y2, Y2;  \
	VPADDQ  Y2, Y0, Y0

// NEXT moves CX on by four items, but not past R9. It jumps to a label unless CX was already there.
#define NEXT(label) \
	MOVQ    CX, AX; \
	ADDQ    $4, CX; \
	CMPQ    CX, R9; \
	CMOVQGT R9, CX; \
	CMPQ    AX, R9; \
	JB      label

// RECORD sets the bits of the result for the lanes of Y0 whose sign bit is clear.
#define RECORD \
	VMOVMSKPD Y0, AX;  \
	XORL      $15, AX; \
	SHLQ      CX, AX;  \
	ORQ       AX, R8

// func selectInRing(r *Ring, discs []Disc, slots []world.Slot) uint64
TEXT ·selectInRing(SB), NOSPLIT, $0-64
	CMPB         ·hasAVX2(SB), $0
	JEQ          noVectors
	MOVQ         slots_len+40(FP), R9
	SUBQ         $4, R9
	JB           noVectors
	MOVQ         r+0(FP), AX
	MOVQ         discs_base+8(FP), DI
	MOVQ         discs_len+16(FP), DX
	MOVQ         slots_base+32(FP), SI
	VPBROADCASTQ Ring_centre(AX), Y1
	VPBROADCASTQ Ring_innerSq(AX), Y3
	VPBROADCASTQ Ring_outerSq(AX), Y4
	VPBROADCASTW Ring_anyOf(AX), Y8
	VPXOR        Y9, Y9, Y9
	XORL         CX, CX
	XORL         R8, R8

four:
	PREFETCHT0 512(SI)(CX*4) // for the calls that follow
	CENTRES(0(SI)(CX*4), 4(SI)(CX*4), 8(SI)(CX*4), 12(SI)(CX*4), Y0)
	DISTANCES
	VPCMPGTQ    Y0, Y3, Y2 // too near
	VPCMPGTQ    Y4, Y0, Y0 // too far
	VPOR        Y2, Y0, Y0
	VPUNPCKHQDQ Y6, Y5, Y2 // the Flags are the top 16 bits of each lane
	VPAND       Y8, Y2, Y2
	VPCMPEQW    Y9, Y2, Y2 // none of the Flags
	VPAND       Y2, Y0, Y0
	RECORD
	NEXT(four)
	MOVQ R8, ret+56(FP)
	VZEROUPPER
	RET

portable:
	VZEROUPPER

noVectors:
	JMP ·selectInRingPortable(SB)

#define FIELD(i, name) (i*Pair__size+name)(BX)
#define CENTRES_OF(name, to) CENTRES(FIELD(0, name), FIELD(1, name), FIELD(2, name), FIELD(3, name), to)

// func crossed(discs []Disc, pairs []Pair) uint64
TEXT ·crossed(SB), NOSPLIT, $0-56
	CMPB ·hasAVX2(SB), $0
	JEQ  noVectors
	MOVQ pairs_len+32(FP), R9
	SUBQ $4, R9
	JB   noVectors
	MOVQ discs_base+0(FP), DI
	MOVQ discs_len+8(FP), DX
	MOVQ pairs_base+24(FP), SI
	XORL CX, CX
	XORL R8, R8

	MOVL         $const_Always, AX
	VMOVD        AX, X8
	VPBROADCASTD X8, Y8

four:
	IMUL3Q     $Pair__size, CX, BX
	ADDQ       SI, BX
	PREFETCHT0 1024(BX) // for the calls that follow
	CENTRES_OF(Pair_Observer, Y0)
	CENTRES_OF(Pair_Subject, Y1)
	DISTANCES

	// Each Limit goes in both halves of its lane: the lower half is squared, and the upper half gives the sign.
	VPBROADCASTD FIELD(0, Pair_Limit), Y3
	VPBROADCASTD FIELD(1, Pair_Limit), Y5
	VPBROADCASTD FIELD(2, Pair_Limit), Y6
	VPBROADCASTD FIELD(3, Pair_Limit), Y7
	VPBLENDD     $0x0c, Y5, Y3, Y3
	VPBLENDD     $0xc0, Y7, Y6, Y6
	VPBLENDD     $0xf0, Y6, Y3, Y3
	VPSRAD       $31, Y3, Y4
	VPXOR        Y3, Y4, Y4
	VPMULDQ      Y4, Y4, Y4
	VPCMPGTQ     Y4, Y0, Y0                // beyond
	VPXOR        Y3, Y0, Y0                // the sign is set if the pair is on the expected side
	VPCMPEQD     Y8, Y3, Y3
	VPANDN       Y0, Y3, Y0                // unless its Limit is Always
	RECORD
	NEXT(four)
	MOVQ R8, ret+48(FP)
	VZEROUPPER
	RET

portable:
	VZEROUPPER

noVectors:
	JMP ·crossedPortable(SB)
