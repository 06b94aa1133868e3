//go:build !purego

#include "textflag.h"

// func prefetch(start unsafe.Pointer, bytes uintptr)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), SI
	MOVQ bytes+8(FP), DI
	ADDQ SI, DI
	ANDQ $-64, SI

line:
	PREFETCHT0 (SI)
	ADDQ       $64, SI
	CMPQ       SI, DI
	JB         line
	RET

// func prefetchEach(items unsafe.Pointer, size uintptr, slots []world.Slot)
TEXT ·prefetchEach(SB), NOSPLIT, $0-40
	MOVQ items+0(FP), DI
	MOVQ size+8(FP), DX
	MOVQ slots_base+16(FP), SI
	MOVQ slots_len+24(FP), CX
	JMP  next

item:
	MOVL       (SI), AX
	IMULQ      DX, AX
	PREFETCHT0 (DI)(AX*1)
	ADDQ       $4, SI

next:
	DECQ CX
	JGE  item
	RET
