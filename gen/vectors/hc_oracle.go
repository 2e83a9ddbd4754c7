package main

import (
	"encoding/binary"
	"math/bits"
)

// This file is HC-128 and HC-256 as their papers give them. It indexes its tables by
// secrets, so it serves only to derive vectors, and to measure what constant time costs.

func hcRotate(x uint32, n int) uint32 { return bits.RotateLeft32(x, -n) }

// hcExpand returns the first n words of the papers' array W.
func hcExpand(key, iv []byte, n int) []uint32 {
	w := make([]uint32, n)
	for i := range 8 {
		w[i] = binary.LittleEndian.Uint32(key[4*i%len(key):])
		w[8+i] = binary.LittleEndian.Uint32(iv[4*i%len(iv):])
	}
	for i := 16; i < n; i++ {
		a, b := w[i-15], w[i-2]
		w[i] = (hcRotate(b, 17) ^ hcRotate(b, 19) ^ b>>10) + w[i-7] + (hcRotate(a, 7) ^ hcRotate(a, 18) ^ a>>3) + w[i-16] + uint32(i)
	}
	return w
}

// hc128 is the state of HC-128.
type hc128 struct {
	p, q [512]uint32
	i    uint
}

// newHC128 takes a key and an IV of 16 bytes each.
func newHC128(key, iv []byte) *hc128 {
	w := hcExpand(key, iv, 1280)
	c := &hc128{p: [512]uint32(w[256:]), q: [512]uint32(w[768:])}
	for j := range c.p {
		c.p[j] = c.step()
	}
	for j := range c.q {
		c.q[j] = c.step()
	}
	return c
}

func (c *hc128) step() uint32 {
	const n = 512
	p, q, j := &c.p, &c.q, c.i%n
	first := c.i%(2*n) < n
	c.i++
	if first {
		p[j] += (hcRotate(p[(j-3)%n], 10) ^ hcRotate(p[(j-511)%n], 23)) + hcRotate(p[(j-10)%n], 8)
		x := p[(j-12)%n]
		return (q[x&255] + q[256+x>>16&255]) ^ p[j]
	}
	q[j] += (hcRotate(q[(j-3)%n], -10) ^ hcRotate(q[(j-511)%n], -23)) + hcRotate(q[(j-10)%n], -8)
	x := q[(j-12)%n]
	return (p[x&255] + p[256+x>>16&255]) ^ q[j]
}

// XORKeyStream takes whole words only.
func (c *hc128) XORKeyStream(dst, src []byte) {
	for i := 0; i < len(src); i += 4 {
		binary.LittleEndian.PutUint32(dst[i:], binary.LittleEndian.Uint32(src[i:])^c.step())
	}
}

// hc256 is the state of HC-256.
type hc256 struct {
	p, q [1024]uint32
	i    uint
}

// newHC256 takes a key and an IV of 32 bytes each.
func newHC256(key, iv []byte) *hc256 {
	w := hcExpand(key, iv, 2560)
	c := &hc256{p: [1024]uint32(w[512:]), q: [1024]uint32(w[1536:])}
	for range 4096 {
		c.step()
	}
	return c
}

func (c *hc256) step() uint32 {
	const n = 1024
	p, q, j := &c.p, &c.q, c.i%n
	if c.i%(2*n) >= n {
		p, q = q, p
	}
	c.i++
	x, y := p[(j-3)%n], p[(j-1023)%n]
	p[j] += p[(j-10)%n] + (hcRotate(x, 10) ^ hcRotate(y, 23)) + q[(x^y)%n]
	x = p[(j-12)%n]
	return (q[x&255] + q[256+x>>8&255] + q[512+x>>16&255] + q[768+x>>24]) ^ p[j]
}

// XORKeyStream takes whole words only.
func (c *hc256) XORKeyStream(dst, src []byte) {
	for i := 0; i < len(src); i += 4 {
		binary.LittleEndian.PutUint32(dst[i:], binary.LittleEndian.Uint32(src[i:])^c.step())
	}
}
