package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// littleEndian returns a kernel for POLYVAL and AES-GCM-SIV, whose blocks and
// counters are in the processor's byte order and need no reversal.
func (k kernel) littleEndian() kernel {
	k.reversal = nil
	return k
}

func (k kernel) isLittleEndian() bool { return k.reversal == nil }

// reorder converts between blocks and field elements, in place.
func (k kernel) reorder(r reg.Register) {
	if !k.isLittleEndian() {
		k.reverse(r, r)
	}
}

func (k kernel) loadHash(y operand.Mem) {
	k.Move(y, lane0(k.hash))
	k.reorder(lane0(k.hash))
}

func (k kernel) storeHash(y operand.Mem) {
	if k.isLittleEndian() {
		k.Move(lane0(k.hash), y)
		return
	}
	k.reverse(lane0(k.hash), lane0(k.temp))
	k.Move(lane0(k.temp), y)
}

// A place is the position of a stride in a run of strides that share a
// reduction.
type place struct{ before, after int }

// eachStride emits loops that run body for each whole stride in left, in runs
// as long as the table allows.
func (k kernel) eachStride(name string, left reg.Register, body func(place)) {
	for run := k.longestRun() / k.stride(); run > 0; run-- {
		k.consume(name, left, run*k.stride(), func() {
			for i := range run {
				body(place{i, run - 1 - i})
			}
		})
	}
}

// hashStep emits one of the steps that hash the stride at blocks: one for each
// vector, then any reduction. There are as many as AES has shared rounds.
// loadFolds must have run.
func (k kernel) hashStep(blocks operand.Mem, p place, step int) {
	if step == strideVectors {
		if p.after == 0 {
			k.reduce()
		}
		return
	}
	// The first vector goes last, since it may wait for the previous run.
	i := strideVectors - 1 - step
	k.Move(blocks.Offset(i*k.Bytes), k.data)
	k.reorder(k.data)
	if i == 0 && p.before == 0 {
		k.xor(k.hash, k.data)
	}
	how := adds
	switch {
	case step == 0 && p.before == 0:
		how = starts
	case k.HasAVX512() && step%2 == 1 && i > 0:
		how = waits
	case k.HasAVX512() && step%2 == 0 && step > 0:
		how = addsTwo
	}
	var folds reg.Register
	if k.HasAVX512() {
		folds = k.Reg(asideEnd + i)
	}
	k.multiplyFolded(powerOf(((p.after+1)*strideVectors-i)*k.Lanes()), folds, how)
}

func (k kernel) hashStride(blocks operand.Mem, p place) {
	for step := range strideVectors + 1 {
		k.hashStep(blocks, p, step)
	}
}

// hashStrides hashes the whole strides among the bytes left at base.
func (k kernel) hashStrides(base, left reg.Register) {
	k.eachStride("hash_strides", left, func(p place) {
		k.hashStride(at(base, 0), p)
		k.advance(k.stride(), base)
	})
}

// padded sets out to n rounded up to whole blocks.
func (k kernel) padded(n, out reg.Register) {
	k.LEAQ(at(n, blockSize-1), out)
	k.ANDQ(imm(-blockSize), out)
}

// startRun begins a run of blocks that share a reduction. Their length in
// bytes is in scratch, and the table must have a power for each.
func (k kernel) startRun() {
	k.LEAQ(powerOf(0), power)
	k.SUBQ(scratch, power)
	k.clearSum()
}

// absorb adds data to the run. Lanes that hold no block must be zero.
func (k kernel) absorb() { k.absorbWith(at(power, 0)) }

func (k kernel) absorbWith(powers operand.Mem) {
	k.reorder(k.data)
	k.xor(k.hash, k.data)
	k.Zero(lane0(k.hash)) // Only the run's first block takes it.
	k.multiply(powers, adds)
}

// absorbRest adds all that is left at aad to the run, padded with zeros.
func (k kernel) absorbRest() {
	whole := func(r reg.Register) func() {
		return func() {
			k.Move(at(aad, 0), r)
			k.absorb()
			k.advance(int(r.Size()), aad, power)
		}
	}
	k.consume("hash_vector", aadLen, k.Bytes, whole(k.data))
	if k.partialLimit() < k.Bytes {
		k.consume("hash_block", aadLen, blockSize, whole(lane0(k.data)))
	}
	k.ifAtLeast("hash_partial", aadLen, 1, func() {
		p := k.partial(aadLen)
		p.load(aad, k.data)
		p.unpack(k.data)
		k.absorb()
		k.padded(aadLen, scratch)
		k.ADDQ(scratch, power)
	})
}

// hashRest hashes what is left at aad, less than a stride, as a run of its own.
func (k kernel) hashRest() {
	k.ifAtLeast("hash_rest", aadLen, 1, func() {
		k.padded(aadLen, scratch)
		k.startRun()
		k.absorbRest()
		k.reduce()
	})
}

// finish returns from a function that has hashed.
func (k kernel) finish() {
	if k.HasAVX512() {
		k.ClearHigh(foldsEnd)
	}
	k.Ret()
}

const ghashSignature = "func(table *byte, y *[16]byte, data []byte)"

// ghashFunc emits GHASH (SP 800-38D, section 6.4), or on a little-endian kernel
// POLYVAL (RFC 8452, section 3).
func (k kernel) ghashFunc(name string, features cpu.Features) {
	k.Func(name, features, ghashSignature)
	k.Load(k.Param("table"), table)
	k.Load(k.Param("y"), dst)
	k.Load(k.Param("data").Base(), aad)
	k.Load(k.Param("data").Len(), aadLen)
	if !k.isLittleEndian() {
		k.loadReversal()
	}
	k.loadHash(at(dst, 0))
	k.loadFolds(aadLen)
	k.hashStrides(aad, aadLen)
	k.hashRest()
	k.storeHash(at(dst, 0))
	k.finish()
}
