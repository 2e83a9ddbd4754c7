package main

import (
	"crypto"
	"crypto/sha3"
)

func init() { register(sha3Vectors) }

func sha3Vectors() {
	writeHashSweeps("sha3-224", crypto.SHA3_224, false)
	writeHashSweeps("sha3-256", crypto.SHA3_256, true)
	writeHashSweeps("sha3-384", crypto.SHA3_384, false)
	writeHashSweeps("sha3-512", crypto.SHA3_512, false)
	writeSHAKESweeps("shake128", sha3.SumSHAKE128, sha3.NewCSHAKE128)
	writeSHAKESweeps("shake256", sha3.SumSHAKE256, sha3.NewCSHAKE256)
}

// writeSHAKESweeps takes the output lengths that testvectors/sha3.go describes.
func writeSHAKESweeps(name string, sum func([]byte, int) []byte, create func(name, custom []byte) *sha3.SHAKE) {
	rate := create(nil, nil).BlockSize()
	writeSet(name+"-lengths", func(s *set) {
		oracle := func(input []byte) []byte { return sum(input, len(input)+32) }
		s.addSweep("padding", sweep{from: 0, to: rate + 1, step: 1}, oracle)
		s.addSweep("many blocks", sweep{from: 2 * rate, to: 5 * rate, step: rate}, oracle)
	})
	writeSet("c"+name+"-lengths", func(s *set) {
		add := func(src string, function []byte, w sweep) {
			msg := s.bytes(20)
			s.addSweep(src, w, func(custom []byte) []byte {
				h, out := create(function, custom), make([]byte, 32)
				h.Write(msg)
				h.Read(out)
				return out
			}, hexField("name", function), hexField("msg", msg))
		}
		add("no customization is SHAKE", nil, sweep{from: 0, to: 1, step: 1})
		add("the customization's length needs two bytes", nil, sweep{from: 31, to: 32, step: 1})
		add("the customization fills a block", nil, sweep{from: rate - 8, to: rate - 6, step: 1})
		add("a name and a customization", []byte("KMAC"), sweep{from: 0, to: 400, step: 50})
	})
}
