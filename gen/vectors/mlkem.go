package main

import (
	"bytes"
	"crypto/sha3"
	"slices"
)

func init() { register(mlkemVectors) }

var kemOracles = []kemOracle{{"ML-KEM-512", 2, 3, 10, 4}, {"ML-KEM-768", 3, 2, 10, 4}, {"ML-KEM-1024", 4, 2, 11, 5}}

func mlkemVectors() {
	writeSet("mlkem-keygen", mlkemKeygen)
	writeSet("mlkem-encaps", mlkemEncaps)
	writeSet("mlkem-decaps", mlkemDecaps)
	writeSet("mlkem-keycheck", mlkemKeycheck)
}

func (o kemOracle) add(s *set, src string, fields ...field) {
	s.add(o.name+", "+src, append([]field{plainField("params", o.name)}, fields...)...)
}

// Three blocks of SHAKE128 fill 99 polynomials in 100. The last of each matrix here
// needs a fourth.
func mlkemKeygen(s *set) {
	for _, o := range kemOracles {
		var seed []byte
		for used := 0; used <= 3*168; {
			seed = s.bytes(64)
			rho, _ := o.seeds(seed)
			_, used = kemMatrix(rho, o.k-1, o.k-1)
		}
		public, private := o.keyGen(seed)
		o.add(s, "a fourth block for the matrix", hexField("seed", seed), hexField("public", public), hexField("private", private))
	}
}

func mlkemEncaps(s *set) {
	add := func(o kemOracle, src string, public, m []byte) {
		shared, ciphertext := o.encapsulate(public, m)
		o.add(s, src, hexField("public", public), hexField("rand", m), hexField("ciphertext", ciphertext), hexField("shared", shared))
	}
	for _, o := range kemOracles {
		largest := kemPoly(slices.Repeat([]int{kemQ - 1}, 256)).encode(12)
		add(o, "every coefficient q - 1, m all ones", append(bytes.Repeat(largest, o.k), s.bytes(32)...), bytes.Repeat([]byte{0xff}, 32))
	}
	o := kemOracles[0]
	add(o, "key and m all zeros", make([]byte, 384*o.k+32), make([]byte, 32))
}

func mlkemDecaps(s *set) {
	for _, o := range kemOracles {
		seed := s.bytes(64)
		public, private := o.keyGen(seed)
		shared, ciphertext := o.encapsulate(public, s.bytes(32))
		add := func(src string, ciphertext, shared []byte, rejected bool) {
			o.add(s, src, hexField("private", private), hexField("ciphertext", ciphertext), hexField("shared", shared), plainField("rejected", rejected))
		}
		reject := func(src string, c []byte) { add(src, c, sha3.SumSHAKE256(slices.Concat(seed[32:], c), 32), true) }
		add("valid", ciphertext, shared, false)
		if o.k == 2 {
			// These still decrypt to m, so only the comparison refuses them.
			reject("first coefficient off by one", flip(ciphertext, 0))
			reject("last coefficient off by one", flip(ciphertext, 8*len(ciphertext)-o.dv))
		}
	}
}

func mlkemKeycheck(s *set) {
	o, invalid := kemOracles[0], plainField("valid", false)
	withCoefficient := func(at, value int) field {
		t := make([]kemPoly, o.k)
		t[at/256][at%256] = value
		return hexField("public", slices.Concat(t[0].encode(12), t[1].encode(12), s.bytes(32)))
	}
	o.add(s, "first coefficient q", withCoefficient(0, kemQ), invalid)
	o.add(s, "last coefficient 4095", withCoefficient(511, 4095), invalid)
	_, private := o.keyGen(s.bytes(64))
	o.add(s, "wrong hash", hexField("private", flip(private, 8*(len(private)-32)-1)), invalid)
	o.add(s, "right hash", hexField("private", private))
}
