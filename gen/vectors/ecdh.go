package main

//lint:file-ignore SA1019 crypto/elliptic is the only oracle for P-224

import (
	"bytes"
	"crypto/elliptic"
	"fmt"
	"math/big"
)

func init() { register(ecdhVectors) }

func ecdhVectors() {
	writeSet("ecdh", func(s *set) {
		for _, curve := range []elliptic.Curve{elliptic.P224(), elliptic.P256(), elliptic.P384(), elliptic.P521()} {
			ecdhEdges(s, curve)
		}
	})
	writeSet("x25519", x25519Edges)
}

func ecdhEdges(s *set, curve elliptic.Curve) {
	params := curve.Params()
	size := (params.BitSize + 7) / 8
	padded := func(x *big.Int) []byte { return x.FillBytes(make([]byte, size)) }
	number := func(name string, x *big.Int) field { return hexField(name, padded(x)) }
	add := func(src string, d, peerX, peerY *big.Int, more ...field) {
		inputs := []field{plainField("curve", params.Name), number("d", d), number("peer_x", peerX), number("peer_y", peerY)}
		s.add(params.Name+", "+src, append(inputs, more...)...)
	}
	accept := func(src string, d, peerX, peerY *big.Int) {
		x, y := curve.ScalarBaseMult(d.Bytes())
		shared, _ := curve.ScalarMult(peerX, peerY, d.Bytes())
		add(src, d, peerX, peerY, number("x", x), number("y", y), number("shared", shared))
	}
	reject := func(src string, d, peerX, peerY *big.Int) { add(src, d, peerX, peerY, plainField("valid", false)) }
	sum := func(x, y *big.Int) *big.Int { return new(big.Int).Add(x, y) }
	zero, one := big.NewInt(0), big.NewInt(1)

	d := new(big.Int).SetBytes(s.bytes(size))
	d.Mod(d, params.N)
	peerX, peerY := curve.ScalarBaseMult(s.bytes(size))
	reject("d = 0", zero, peerX, peerY)
	reject("d = n", params.N, peerX, peerY)
	reject("d = n + 1", sum(params.N, one), peerX, peerY)
	reject("peer off the curve", d, peerX, sum(peerY, one))
	reject("peer (0, 0)", d, zero, zero)

	// With these, a windowed multiplication adds infinity, or a point to itself.
	for _, k := range []int64{1, 6} {
		accept(fmt.Sprint("d = ", k), big.NewInt(k), peerX, peerY)
	}
	for _, k := range []int64{1, 2, 6, 18, 34} {
		accept(fmt.Sprint("d = n - ", k), sum(params.N, big.NewInt(-k)), peerX, peerY)
	}

	// The peer is a point with a tiny x, divided by d. P-224 has none with x = 0.
	inverse := new(big.Int).ModInverse(d, params.N)
	for k, done := int64(0), false; !done; k++ {
		x, y := elliptic.UnmarshalCompressed(curve, append([]byte{2}, padded(big.NewInt(k))...))
		if x == nil {
			continue
		}
		reject(fmt.Sprint("peer x = p + ", k), d, sum(params.P, x), y)
		peerX, peerY := curve.ScalarMult(x, y, inverse.Bytes())
		accept(fmt.Sprint("shared x = ", k), d, peerX, peerY)
		done = k > 0
	}
}

// x25519 is the function of RFC 7748, section 5. It overwrites its arguments.
func x25519(k, u *big.Int) *big.Int {
	p := edwardsPrime
	add := func(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
	sub := func(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
	mul := func(a, b *big.Int) *big.Int { z := new(big.Int).Mul(a, b); return z.Mod(z, p) }
	square := func(a *big.Int) *big.Int { return mul(a, a) }
	k.SetBit(k.AndNot(k, big.NewInt(7)), 254, 1)
	u.SetBit(u, 255, 0)
	x, z := [2]*big.Int{big.NewInt(1), u}, [2]*big.Int{big.NewInt(0), big.NewInt(1)}
	for t := 254; t >= 0; t-- {
		i, j := k.Bit(t), 1-k.Bit(t) // point i is doubled, and point j becomes the sum
		a, b := add(x[i], z[i]), sub(x[i], z[i])
		da, cb, e := mul(sub(x[j], z[j]), a), mul(add(x[j], z[j]), b), sub(square(a), square(b))
		x[j], z[j] = square(add(da, cb)), mul(u, square(sub(da, cb)))
		x[i], z[i] = square(mul(a, b)), mul(e, add(square(a), mul(big.NewInt(121665), e)))
	}
	return mul(x[0], new(big.Int).Exp(z[0], sub(p, big.NewInt(2)), p))
}

func x25519Edges(s *set) {
	add := func(src string, private, peer []byte) {
		answer := plainField("valid", false)
		if shared := x25519(fromLittleEndian(private), fromLittleEndian(peer)); shared.Sign() != 0 {
			answer = hexField("shared", littleEndian32(shared))
		}
		s.add(src, hexField("private", private), hexField("peer", peer), answer)
	}
	private := s.bytes(32)
	withTopBit := func(src string, u *big.Int) {
		add(src, private, littleEndian32(u))
		add(src+", top bit set", private, flip(littleEndian32(u), 255))
	}

	// 0, 1 and p - 1 have low order, as have their other encodings.
	for _, k := range []int64{0, 1, 2} {
		withTopBit(fmt.Sprint("u = ", k), big.NewInt(k))
	}
	for _, k := range []int64{-1, 0, 1, 9, 18} {
		withTopBit(fmt.Sprintf("u = p%+d", k), power(255, k-19))
	}
	eighth := edwardsOrder8()
	withTopBit("u of order 8", eighth.montgomery())
	withTopBit("the other u of order 8", eighth.times(big.NewInt(3)).montgomery())
	add("u of mixed order", private, littleEndian32(edwardsBase().plus(eighth).montgomery()))

	base := littleEndian32(big.NewInt(9))
	add("scalar of all zeros", make([]byte, 32), base)
	add("scalar of all ones", bytes.Repeat([]byte{0xff}, 32), base)
	// This scalar is already clamped, and is -1 modulo L.
	minusOne := new(big.Int).Mul(edwardsOrder, big.NewInt(5))
	add("scalar 5L - 1", littleEndian32(minusOne.Sub(minusOne, big.NewInt(1))), base)
	withTopBit("random u", new(big.Int).Rsh(fromLittleEndian(s.bytes(32)), 1))
}
