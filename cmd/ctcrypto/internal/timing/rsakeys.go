package timing

import (
	"bytes"
	"fmt"
	"math/big"

	"github.com/ctcrypto/ctcrypto/rsa"
)

// A search for primes would take longer than the measurement, so each lies a
// known gap above its pattern. Of each key size's eight, four look random, two
// are nearly all zeros, and two nearly all ones.
var primeGaps = map[int][8]int64{
	2048: {399, 352, 1068, 432, 1037, 309, 696, 1616},
	3072: {1780, 389, 848, 1213, 1837, 3069, 438, 194},
	4096: {1500, 2656, 1213, 111, 439, 263, 166, 664},
}

func rsaPrime(bits, i int) *big.Int {
	size := bits / 16
	b := arbitrary(fmt.Sprint("prime ", i), size)
	if i >= 4 {
		b = bytes.Repeat([]byte{[]byte{0, 0xff}[i/2-2]}, size)
		b[0] = b[0]&0x1f | byte(i%2)<<5
		b[size-3] = 0 // room for the gap
	}
	b[0] |= 0xc0
	return new(big.Int).Add(new(big.Int).SetBytes(b), big.NewInt(primeGaps[bits][i]))
}

const rsaExponent = 65537

// rsaKey returns n, d, p and q for primes i and j, each as long as n.
func rsaKey(bits, i, j int) (key []byte) {
	p, q, one := rsaPrime(bits, i), rsaPrime(bits, j), big.NewInt(1)
	totient := new(big.Int).Mul(new(big.Int).Sub(p, one), new(big.Int).Sub(q, one))
	for _, x := range []*big.Int{new(big.Int).Mul(p, q), new(big.Int).ModInverse(big.NewInt(rsaExponent), totient), p, q} {
		key = append(key, x.FillBytes(make([]byte, bits/8))...)
	}
	return key
}

func rsaComponents(key []byte) *rsa.Components {
	size := len(key) / 4
	return &rsa.Components{N: key[:size], E: rsaExponent, D: key[size : 2*size], P: key[2*size+size/2 : 3*size], Q: key[3*size+size/2:]}
}

func loadRSA(key []byte) *rsa.PrivateKey { return must(rsa.NewPrivateKey(rsaComponents(key))) }

// rsaKeys returns the classes of private keys, whose moduli have one length.
func rsaKeys(bits int) func() []class {
	return func() []class {
		var pool [][]byte
		for i := range 4 {
			for j := range i {
				pool = append(pool, rsaKey(bits, i, j), rsaKey(bits, j, i))
			}
		}
		return []class{pooled("random", pool), constant("fixed", pool[0]), constant("zero", rsaKey(bits, 4, 5)), constant("ones", rsaKey(bits, 7, 6))}
	}
}
