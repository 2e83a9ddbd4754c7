package main

import (
	"crypto/sha256"
	"maps"
	"slices"
)

func init() { register(mldsaVectors) }

func mldsaVectors() {
	writeSet("mldsa-rejections", func(s *set) {
		for _, p := range dsaSets {
			mldsaBounds(s, p)
		}
	})
	writeSet("mldsa-seeded", mldsaLongContext)
	writeSet("mldsa-verify", mldsaCrafted)
}

// mldsaBounds searches for messages with an attempt that passes a check by nothing, or
// fails that check alone and by one. Such a ct₀ is too rare to find.
func mldsaBounds(s *set, p dsaParams) {
	wanted := map[string]func(dsaMargins) bool{
		"z just below its bound":  func(m dsaMargins) bool { return m.z == 0 && min(m.r0, m.hints) >= 0 },
		"z at its bound":          func(m dsaMargins) bool { return m.z == -1 && min(m.r0, m.hints) >= 0 },
		"r0 just below its bound": func(m dsaMargins) bool { return m.r0 == 0 && min(m.z, m.hints) >= 0 },
		"r0 at its bound":         func(m dsaMargins) bool { return m.r0 == -1 && min(m.z, m.hints) >= 0 },
		"omega hints":             func(m dsaMargins) bool { return m.hints == 0 && min(m.z, m.r0) >= 0 },
		"omega + 1 hints":         func(m dsaMargins) bool { return m.hints == -1 && min(m.z, m.r0) >= 0 },
	}
	seed := s.bytes(32)
	key := p.keyGen(seed)
	keyDigest := sha256.Sum256(slices.Concat(key.public, key.long))
	for tr := dsaH(64, key.public); len(wanted) > 0; {
		msg := s.bytes(8)
		sig, attempts := key.sign(dsaH(64, tr, msg), make([]byte, 32))
		for _, name := range slices.Sorted(maps.Keys(wanted)) {
			if slices.ContainsFunc(attempts, wanted[name]) {
				delete(wanted, name)
				sigDigest := sha256.Sum256(sig)
				s.add(p.name+", "+name, plainField("params", p.name), hexField("seed", seed), hexField("key_digest", keyDigest[:]),
					hexField("internal_msg", msg), hexField("sig_digest", sigDigest[:]))
			}
		}
	}
}

func mldsaLongContext(s *set) {
	seed, context, msg, rnd := s.bytes(32), s.bytes(255), s.bytes(20), s.bytes(32)
	key := dsaSets[0].keyGen(seed)
	mu := dsaH(64, dsaH(64, key.public), []byte{0, 255}, context, msg)
	sig, _ := key.sign(mu, rnd)
	s.add("hedged, with a context of 255 bytes", plainField("params", key.name), hexField("seed", seed), hexField("public", key.public),
		hexField("context", context), hexField("msg", msg), hexField("mu", mu), hexField("rand", rnd), hexField("sig", sig))
}

// mldsaCrafted signs under a key whose t₁ is zero. Then w′ is Az, whatever the challenge,
// so any z and any hints make a signature that only their own checks can refuse.
func mldsaCrafted(s *set) {
	p := dsaSets[0]
	public := slices.Concat(s.bytes(32), make([]byte, 320*p.k))
	add := func(src string, z0 int, places []byte, valid bool) {
		msg := s.bytes(8)
		mu := dsaH(64, dsaH(64, public), []byte{0, 0}, msg)
		z, hints := make([]dsaPoly, p.l), make([][]byte, p.k)
		z[0][0], hints[0] = z0, places
		var w1 []dsaPoly
		for i, row := range p.expandA(public[:32]) {
			high, low := p.decompose(dsaProduct(row, dsaNTTs(z)...))
			steps := (dsaQ - 1) / (2 * p.gamma2)
			w1 = append(w1, high.each(func(j, r1 int) int {
				switch {
				case !slices.Contains(hints[i], byte(j)):
					return r1
				case low[j] > 0:
					return (r1 + 1) % steps
				}
				return (r1 + steps - 1) % steps
			}))
		}
		s.add(src, plainField("params", p.name), hexField("public", public), hexField("msg", msg), hexField("mu", mu),
			hexField("sig", p.encodeSignature(p.challenge(mu, w1), z, hints)), plainField("valid", valid))
	}
	add("z at its bound", p.gamma1-p.beta(), nil, false)
	add("a hint given twice", 1, []byte{7, 7}, false)
	add("hints where the low bits are 0", 0, []byte{0, 255}, true)
	add("no hints, and z just below its bound", p.gamma1-p.beta()-1, nil, true)
}
