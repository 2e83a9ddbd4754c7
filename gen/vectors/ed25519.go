package main

import (
	"crypto"
	"crypto/ed25519"
	"crypto/sha512"
	"fmt"
	"log"
	"math/big"
	"slices"
)

func init() { register(ed25519Vectors) }

func ed25519Vectors() {
	writeSet("ed25519", func(s *set) {
		ed25519Torsion(s)
		ed25519Damage(s)
	})
	writeSet("ed25519ctx", func(s *set) { ed25519LongContext(s, 0) })
	writeSet("ed25519ph", func(s *set) { ed25519LongContext(s, crypto.SHA512) })
}

// addEd25519 appends a signature, once Go has confirmed the verdict that it was
// built to get.
func (s *set) addEd25519(src string, public, msg, sig []byte, valid bool) {
	if ed25519.Verify(public, msg, sig) != valid {
		log.Fatalf("%s: Go's verdict is not %v", src, valid)
	}
	s.add(src, hexField("public", public), hexField("msg", msg), hexField("sig", sig), plainField("valid", valid))
}

// A nonCanonical is another encoding that a lax decoder takes for a point.
type nonCanonical struct {
	fault    string
	encoding []byte
}

func (p edwardsPoint) nonCanonicals() (all []nonCanonical) {
	if p.x.Sign() == 0 {
		all = append(all, nonCanonical{"x = 0 with the sign bit", flip(p.encode(), 255)})
	}
	if y := new(big.Int).Add(p.y, edwardsPrime); y.BitLen() <= 255 {
		unreduced := edwardsPoint{p.x, y}.encode()
		all = append(all, nonCanonical{"y + p", unreduced})
		if p.x.Sign() == 0 {
			all = append(all, nonCanonical{"y + p and x = 0 with the sign bit", flip(unreduced, 255)})
		}
	}
	return all
}

// ed25519Torsion signs with A = aB + iT and R = rB + jT, where T has order 8.
// With S = r + ka, the equation SB = R + kA holds when j + ki is 0 modulo 8,
// and always holds when multiplied by 8.
func ed25519Torsion(s *set) {
	base, t := edwardsBase(), edwardsOrder8()
	point := func(k *big.Int, i int64) edwardsPoint { return base.times(k).plus(t.times(big.NewInt(i))) }
	// sign searches for a message whose k has the given residue modulo 8.
	sign := func(src string, a *big.Int, public []byte, r *big.Int, commitment []byte, residue int64, valid bool) {
		for {
			msg := s.bytes(4)
			digest := sha512.Sum512(slices.Concat(commitment, public, msg))
			k := fromLittleEndian(digest[:])
			if k.Mod(k, edwardsOrder); int64(littleEndian32(k)[0]%8) == residue {
				k.Mod(k.Add(r, k.Mul(k, a)), edwardsOrder)
				s.addEd25519(src, public, msg, slices.Concat(commitment, littleEndian32(k)), valid)
				return
			}
		}
	}
	zero, a, r := new(big.Int), fromLittleEndian(s.bytes(31)), fromLittleEndian(s.bytes(31))
	honestR, mixedA := point(r, 0).encode(), point(a, 1).encode()

	for i := range int64(8) {
		small, name := point(zero, i), fmt.Sprintf("%dT of small order", i)
		sign("A = "+name, zero, small.encode(), r, honestR, 0, true)
		sign("R = "+name, a, mixedA, zero, small.encode(), -i&7, true)
		for _, other := range small.nonCanonicals() {
			sign("A = "+name+", "+other.fault, zero, other.encoding, r, honestR, 0, true)
			sign("R = "+name+", "+other.fault, a, mixedA, zero, other.encoding, -i&7, false)
		}
	}
	sign("A and R of small order, S = 0", zero, point(zero, 1).encode(), zero, point(zero, 3).encode(), 5, true)
	sign("A of mixed order", a, mixedA, r, honestR, 0, true)
	sign("A and R of mixed order", a, mixedA, r, point(r, 3).encode(), 5, true)
	sign("A of small order, true only times 8", zero, point(zero, 1).encode(), r, honestR, 1, false)
	sign("A of mixed order, true only times 8", a, mixedA, r, honestR, 4, false)
	sign("R of mixed order, true only times 8", a, point(a, 0).encode(), r, point(r, 4).encode(), 0, false)

	// Under the identity as the key, R = SB is valid for any message.
	identity, last := point(zero, 0).encode(), new(big.Int).Sub(edwardsOrder, big.NewInt(1))
	s.addEd25519("S = L - 1", identity, nil, slices.Concat(point(last, 0).encode(), littleEndian32(last)), true)
	s.addEd25519("S = L", identity, nil, slices.Concat(identity, littleEndian32(edwardsOrder)), false)
}

func ed25519Damage(s *set) {
	key, msg := ed25519.NewKeyFromSeed(s.bytes(32)), s.bytes(20)
	public, sig := []byte(key.Public().(ed25519.PublicKey)), ed25519.Sign(key, msg)
	offCurve := littleEndian32(big.NewInt(2))
	unreduced := littleEndian32(new(big.Int).Add(fromLittleEndian(sig[32:]), edwardsOrder))

	s.addEd25519("S + L", public, msg, slices.Concat(sig[:32], unreduced), false)
	s.addEd25519("top bit of S set", public, msg, flip(sig, 511), false)
	s.addEd25519("R negated", public, msg, flip(sig, 255), false)
	s.addEd25519("A negated", flip(public, 255), msg, sig, false)
	s.addEd25519("R off the curve", public, msg, slices.Concat(offCurve, sig[32:]), false)
	s.addEd25519("A off the curve", offCurve, msg, sig, false)
	s.addEd25519("signature a byte short", public, msg, sig[:63], false)
	s.addEd25519("signature a byte long", public, msg, slices.Concat(sig, []byte{0}), false)
	s.addEd25519("undamaged", public, msg, sig, true)
}

func ed25519LongContext(s *set, prehash crypto.Hash) {
	seed, context, msg := s.bytes(32), s.bytes(255), s.bytes(20)
	key := ed25519.NewKeyFromSeed(seed)
	signed := msg
	if prehash != 0 {
		digest := sha512.Sum512(msg)
		signed = digest[:]
	}
	sig := must(key.Sign(nil, signed, &ed25519.Options{Hash: prehash, Context: string(context)}))
	s.add("context of 255 bytes", hexField("seed", seed), hexField("public", key.Public().(ed25519.PublicKey)),
		hexField("context", context), hexField("msg", msg), hexField("sig", sig))
}
