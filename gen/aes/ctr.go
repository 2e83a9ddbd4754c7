package main

import (
	"bytes"
	"strconv"

	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// CTR's counter is secret and carries over 128 bits, which vectors cannot do
// cheaply. So only one value a stride is counted, in general registers.
//
// Let a stride have n blocks, a power of two, and start at counter c. Its
// boundary b is the first multiple of n above c. Block i is b + t, where
// t = c%n + i - n is from -n to n-2 and is the same in every stride. As b is
// a multiple of n, b + t is b ^ t if t >= 0, and otherwise b-1 with t's low
// bits. In both cases, with t extended to 128 bits,
//
//	b + t = b ^ (t & (b ^ (b-1)))
//
// That takes two instructions a vector, in any byte order, and the first round
// key can be added to b alone.
var (
	offsets                   = reg.RDX // t for each block of a stride, big-endian
	boundaryLow, boundaryHigh = reg.R9, reg.R10
)

// A ctrKernel names the vector registers that CTR uses.
type ctrKernel struct {
	kernel
	boundary reg.Register // b ^ round key 0
	flips    reg.Register // b ^ (b-1)
	lowBits  reg.Register // n-1
	firstKey reg.Register
}

func (k kernel) ctr() ctrKernel { return ctrKernel{k, k.counter, k.lo, k.mid, k.hi} }

const ctrSignature = "func(keys *byte, rounds int, counter *[2]uint64, dst, src []byte)"

// ctrModeFunc emits CTR (SP 800-38A, section 6.5) on whole blocks.
func (k kernel) ctrModeFunc(name string, features cpu.Features) {
	k.Func(name, features, ctrSignature)
	k.loadSchedule()
	k.loadText()
	c := k.ctr()
	k.BroadcastLane(at(firstKey, 0), c.firstKey)
	k.ifAtLeast("long", k.left, k.stride(), func() {
		c.start()
		k.consume("strides", k.left, k.stride(), func() {
			c.strideCounters()
			c.crypt(strideVectors)
			c.nextBoundary()
		})
	})
	k.ifAtLeast("rest", k.left, 1, func() {
		c.startRest()
		k.shortBatches(func(k kernel, vectors int) {
			k.ctr().restCounters(vectors)
			k.ctr().crypt(vectors)
		})
	})
	k.Ret()
}

// startRest prepares for the blocks after the last stride, which are too few to
// repay the table. It leaves the first counter in each lane of boundary, and the
// number of each lane's next block in flips.
func (k ctrKernel) startRest() {
	k.Load(k.Param("counter"), scratch)
	k.loadHalves(scratch, k.boundary)
	k.spread(k.boundary, k.boundary)

	k.Load(k.Param("src").Len(), scratch)
	k.SUBQ(k.left, scratch)
	k.SHRQ(imm(4), scratch)
	k.DECQ(scratch) // lanes are numbered from 1
	k.Emit("VMOVQ", scratch, lane0(k.flips))
	k.spread(k.flips, k.flips)
	k.Op("VPADDQ", k.laneNumbers(), k.flips, k.flips)
	k.loadReversal()
}

// restCounters fills so many vectors with counter blocks ^ round key 0.
func (k ctrKernel) restCounters(vectors int) {
	k.BroadcastLane(k.laneNumbers().Offset((k.Lanes()-1)*blockSize), k.temp)
	for _, b := range k.state[:vectors] {
		k.nextCounter(b)
		k.reverse(b, b)
		k.xor(k.firstKey, b)
	}
}

// nextCounter sets b to the first counter plus its number, and moves that on by temp.
// A block's number is small, so adding it carries just if that clears bit 63.
func (k ctrKernel) nextCounter(b reg.Register) {
	first, number, carry := k.boundary, k.flips, k.data
	k.Op("VPADDQ", number, first, b)
	k.Op("VPADDQ", k.temp, number, number)
	k.Op("VPANDN", first, b, carry)
	k.Op("VPSRLQ", imm(63), carry, carry)
	k.Op("VPSLLDQ", imm(8), carry, carry)
	k.Op("VPADDQ", carry, b, b)
}

// start fills the table of offsets, and finds the first boundary.
func (k ctrKernel) start() {
	n := k.stride() / blockSize
	k.Load(k.Param("counter"), scratch)
	k.MOVQ(at(scratch, 0), boundaryLow)
	k.MOVQ(at(scratch, 8), boundaryHigh)

	k.Comment("t = c%n + i - n")
	table := k.AlignedLocal(offsets, k.stride(), k.Bytes)
	t, step, extend := k.state[0], k.state[1], k.state[2]
	k.MOVQ(boundaryLow, scratch)
	k.ORQ(imm(-n), scratch)
	k.DECQ(scratch) // lanes are numbered from 1
	k.Emit("VMOVQ", scratch, lane0(t))
	k.spread(t, t)
	k.Op("VPADDD", k.laneNumbers(), t, t)
	k.BroadcastLane(k.laneNumbers().Offset((k.Lanes()-1)*blockSize), step)
	k.BroadcastLane(k.Const("extendSign", append(bytes.Repeat([]byte{1}, blockSize-1), 0)), extend)
	for i := range strideVectors {
		if i > 0 {
			k.Op("VPADDD", step, t, t)
		}
		k.Op("VPSHUFB", extend, t, k.data)
		k.Move(k.data, table.Offset(i*k.Bytes))
	}

	k.Comment("Start from the boundary before, b - n.")
	k.BroadcastLane(k.Const("lowBits"+strconv.Itoa(n), append(make([]byte, blockSize-1), byte(n-1))), k.lowBits)
	k.ANDQ(imm(-n), boundaryLow)
	k.loadBoundary()
	k.nextBoundary()
}

// nextBoundary moves b on by n. Since b-1 is (b-n) ^ (n-1), flips follows from
// the two boundaries, and their round keys cancel.
func (k ctrKernel) nextBoundary() {
	k.Op("VPXOR", k.lowBits, k.boundary, k.flips)
	k.ADDQ(imm(k.stride()/blockSize), boundaryLow)
	k.ADCQ(imm(0), boundaryHigh)
	k.loadBoundary()
	k.xor(k.boundary, k.flips)
}

// loadBoundary sets boundary from the general registers.
func (k ctrKernel) loadBoundary() {
	for i, half := range []reg.Register{boundaryHigh, boundaryLow} {
		k.MOVQ(half, scratch)
		k.BSWAPQ(scratch)
		k.Emit("VMOVQ", scratch, lane0([]reg.Register{k.boundary, k.data}[i]))
	}
	k.Op("VPUNPCKLQDQ", lane0(k.data), lane0(k.boundary), lane0(k.boundary))
	k.spread(k.boundary, k.boundary)
	k.xor(k.firstKey, k.boundary)
}

// strideCounters fills the state with counter blocks ^ round key 0.
func (k ctrKernel) strideCounters() {
	for i, b := range k.state {
		t := at(offsets, i*k.Bytes)
		if k.HasAVX512() {
			k.Move(t, b)
			k.VPTERNLOGQ(imm(0x6a), k.boundary, k.flips, b) // b&flips ^ boundary
		} else {
			k.Op("VPAND", t, k.flips, b)
			k.xor(k.boundary, b)
		}
	}
}

// crypt turns so many vectors of counters into keystream, XORs src with it into
// dst, and moves both on.
func (k ctrKernel) crypt(vectors int) {
	blocks := k.state[:vectors]
	k.middleRounds(forward, blocks, nil)
	k.BroadcastLane(at(lastKey, 0), k.temp)
	for i, b := range blocks {
		k.lastRoundXOR(forward, at(src, i*k.Bytes), b)
		k.Move(b, at(dst, i*k.Bytes))
	}
	k.advance(vectors*k.Bytes, src, dst)
}
