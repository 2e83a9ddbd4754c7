package main

import (
	"bytes"
	"log"
	"math/big"
	"slices"
)

var poly1305Prime = power(130, -5)

// power returns 2^exponent + offset.
func power(exponent uint, offset int64) *big.Int {
	x := new(big.Int).Lsh(big.NewInt(1), exponent)
	return x.Add(x, big.NewInt(offset))
}

func init() { register(poly1305Vectors) }

func poly1305Vectors() {
	writeSet("poly1305", poly1305Carries)
	writeSet("poly1305-lengths", poly1305Sweeps)
}

type poly1305Target struct {
	name  string
	value *big.Int
}

// poly1305Targets are final accumulators at which a carry runs through every
// limb, or that have two forms below 2^130 (those from 0 to 4).
func poly1305Targets() []poly1305Target {
	return []poly1305Target{
		{"0", big.NewInt(0)}, {"4", big.NewInt(4)}, {"5", big.NewInt(5)},
		{"2^64 - 1", power(64, -1)}, {"2^88", power(88, 0)},
		{"2^128 - 1", power(128, -1)}, {"2^128", power(128, 0)}, {"p - 1", power(130, -6)},
	}
}

func poly1305Carries(s *set) {
	for _, target := range poly1305Targets() {
		for {
			// The pad is all ones, so that adding it carries as well.
			key, first := append(s.bytes(16), bytes.Repeat([]byte{0xff}, 16)...), s.bytes(16)
			if second, ok := steerPoly1305(key, first, nil, target.value); ok {
				msg := slices.Concat(first, second)
				s.add("accumulator ends at "+target.name, hexField("key", key), hexField("msg", msg), hexField("tag", poly1305(key, msg)))
				break
			}
		}
	}
	key, msg := s.bytes(32), s.bytes(17)
	forge := func(src string, tag []byte) {
		s.add(src, hexField("key", key), hexField("msg", msg), hexField("tag", tag), plainField("valid", false))
	}
	forge("first bit of the tag flipped", flip(poly1305(key, msg), 0))
	forge("last bit of the tag flipped", flip(poly1305(key, msg), 127))
}

func poly1305Sweeps(s *set) {
	add := func(src string, key []byte, w sweep) {
		s.addSweep(src, w, func(msg []byte) []byte { return poly1305(key, msg) }, hexField("key", key))
	}
	for _, w := range bulkSweeps {
		add("random key", s.bytes(32), w)
	}
	ones := sweep{from: 0, to: 4200, step: 48, ones: true}
	add("largest key, all ones", bytes.Repeat([]byte{0xff}, 32), ones)
	for _, r := range []byte{0, 1, 2} {
		add("r = "+string('0'+r)+", all ones", slices.Concat([]byte{r}, make([]byte, 15), s.bytes(16)), ones)
	}
}

// poly1305 follows RFC 8439, section 2.5.
func poly1305(key, msg []byte) []byte {
	h := accumulate(key, msg)
	return toLittleEndian(h.Add(h, fromLittleEndian(key[16:])))
}

func clampedR(key []byte) *big.Int {
	mask, _ := new(big.Int).SetString("0ffffffc0ffffffc0ffffffc0fffffff", 16)
	return mask.And(mask, fromLittleEndian(key[:16]))
}

func accumulate(key, msg []byte) *big.Int {
	r, h := clampedR(key), new(big.Int)
	for block := range slices.Chunk(msg, 16) {
		h.Add(h, fromLittleEndian(slices.Concat(block, []byte{1})))
		h.Mod(h.Mul(h, r), poly1305Prime)
	}
	return h
}

// steerPoly1305 finds the block between before and after, which are whole
// blocks, that makes the accumulator end at target. The accumulator is linear
// in that block, but only a quarter of the solutions fit in 16 bytes.
func steerPoly1305(key, before, after []byte, target *big.Int) (block []byte, ok bool) {
	p := poly1305Prime
	weight := new(big.Int).Exp(clampedR(key), big.NewInt(int64(-1-len(after)/16)), p)
	x := new(big.Int).Sub(target, accumulate(key, slices.Concat(before, make([]byte, 16), after)))
	if x.Mod(x.Mul(x, weight), p).BitLen() > 128 {
		return nil, false
	}
	block = toLittleEndian(x)
	if accumulate(key, slices.Concat(before, block, after)).Cmp(target) != 0 {
		log.Fatalf("the accumulator does not end at %v", target)
	}
	return block, true
}

func fromLittleEndian(b []byte) *big.Int {
	b = slices.Clone(b)
	slices.Reverse(b)
	return new(big.Int).SetBytes(b)
}

// toLittleEndian returns the low 16 bytes of x, which is below 2^136.
func toLittleEndian(x *big.Int) []byte {
	b := x.FillBytes(make([]byte, 17))
	slices.Reverse(b)
	return b[:16]
}
