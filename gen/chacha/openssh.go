package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// openSSHKernels writes the kernels of chacha20-poly1305@openssh.com.
func openSSHKernels() {
	f := x86.NewFile()
	headKernel(f.Vector(16), "headSSE2", backend.OpenSSH.Needs(backend.SSE2))
	headKernel(f.Vector(16), "headSSSE3", backend.OpenSSH.Needs(backend.SSSE3))
	headKernel(f.Vector(32), "headAVX2", backend.OpenSSH.Needs(backend.AVX2))
	headKernel(f.Vector(64), "headAVX512", backend.OpenSSH.Needs(backend.AVX512))
	f.Write("chacha20/openssh/head_amd64.s")
}

// headKernel emits one batch of rows, the smallest that has size bytes or else
// the largest, and returns its size. The first block is made from the second
// half of the key and the next block's counter. It gets the same input added
// as the others, so only its first row, the constants, comes out right: that
// is more than a packet's length needs.
func headKernel(v x86.Vector, name string, features cpu.Features) {
	v.Func(name, features, "func(out *byte, size int, key *[64]byte, nonce *[12]byte, counter uint32) int")
	k := newKernel(v)
	k.buffer = k.Pointer("out", target)
	key := k.Pointer("key", source)
	size := k.Load(k.Param("size"), reg.RCX)
	k.MOVQ(operand.U32(20), left)

	rounds := func(p program) {
		k.Comment("The first lane makes the length's block.")
		k.loadFirstLane(key.Offset(32), k.Reg(b))
		k.loadFirstLane(key.Offset(48), k.Reg(c))
		next := k.counters("first", func(lane int) [4]int { return [4]int{max(1-lane, 0)} })
		k.Op("VPADDD", next, k.Reg(d), k.Reg(d))
		k.repeat(k.NewLabel("rounds"), p)
	}
	for sets := 1; sets <= maxSets; sets++ {
		made, larger := sets*k.Lanes()*blockSize, k.NewLabel("larger")
		if made < 2*blockSize {
			continue // no room for the Poly1305 key
		}
		if sets < maxSets {
			k.CMPQ(size, operand.U32(made))
			k.JA(operand.LabelRef(larger))
		}
		k.Commentf("%d bytes.", made)
		k.rows(sets, rounds)
		k.MOVQ(operand.U32(made), reg.RAX)
		k.Store(reg.RAX, k.ReturnIndex(0))
		k.erase(k.input[0], len(k.input)*k.Bytes)
		k.ret()
		if sets < maxSets {
			k.Label(larger)
		}
	}
}

// loadFirstLane replaces the low 16 bytes of x, and keeps the others.
func (k *kernel) loadFirstLane(from operand.Mem, x reg.Register) {
	switch k.Lanes() {
	case 1:
		k.Move(from, x)
	case 2:
		k.VINSERTI128(operand.U8(0), from, x, x)
	case 4:
		k.VINSERTI32X4(operand.U8(0), from, x, x)
	}
}
