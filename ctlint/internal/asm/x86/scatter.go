package x86

import (
	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// In the instructions here, a mask decides which addresses are touched.

// gather lowers "mask, memory, dst" of AVX2 and "memory, mask, dst" of AVX-512.
func (in *instr) gather() {
	if !in.arity(3, 3) {
		return
	}
	lanes, from := in.args[0], in.args[1]
	if isMemory(lanes) {
		lanes, from = from, lanes
	}
	m := in.read(lanes, 8)
	in.Leak(finding.Address, m)
	in.write(in.dst(), in.Mix(m, in.read(from, in.size), in.read(in.dst(), 8)), in.size)
	in.write(lanes, in.Const(0), 8)
}

// scatter lowers "source, mask, memory".
func (in *instr) scatter() {
	if in.arity(3, 3) {
		in.storeLanes(in.addressOf(in.dst()), in.read(in.args[0], 8), in.read(in.args[1], 8))
		in.write(in.args[1], in.Const(0), 8)
	}
}

// maskedMove lowers "source, mask, dst", and "mask, source" with DI as the address.
func (in *instr) maskedMove() {
	if !in.arity(2, 3) {
		return
	}
	first, second := in.read(in.args[0], in.size), in.read(in.args[1], in.size)
	switch {
	case len(in.args) == 2:
		in.storeLanes(di, second, first)
	case isMemory(in.dst()):
		in.storeLanes(in.addressOf(in.dst()), first, second)
	default:
		in.Leak(finding.Address, second)
		in.write(in.dst(), in.Mix(first, second), in.size)
	}
}

func (in *instr) storeLanes(addr, v, lanes effect.Loc) {
	in.Leak(finding.Address, lanes)
	in.MayStore(addr, in.Mix(v, lanes), in.size)
}
