package spec

import "math/big"

func Pow2(k int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(k)) }

func Ones(k int) *big.Int { return Sum(Pow2(k), big.NewInt(-1)) }

func neg(x *big.Int) *big.Int { return new(big.Int).Neg(x) }

func Sum(terms ...*big.Int) *big.Int {
	s := new(big.Int)
	for _, t := range terms {
		s.Add(s, t)
	}
	return s
}

func Number(s string) *big.Int {
	n, ok := new(big.Int).SetString(s, 0)
	if !ok {
		panic("prove: bad number " + s)
	}
	return n
}
