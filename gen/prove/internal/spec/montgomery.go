package spec

import "fmt"

// A MontgomeryClaim is about a function of (z, x, y, m, t, m0inv) on numbers of
// n words, where t is scratch space and a square has no y. With R = 2^64n, it says
// that for all x, y and m, if m0inv·m = -1 modulo 2^64, there are s and q < R with
//
//	s·R = x·y + q·m, and z = s if s < m, or else z = (s - m) mod R.
//
// If x·y < m·R, then s < 2m, so z is x·y/R modulo m, fully reduced.
type MontgomeryClaim struct {
	N       int
	Factors []string
}

// MontgomeryClaims returns the claims of RSA's assembly, by name.
func MontgomeryClaims() map[string]MontgomeryClaim {
	claims := map[string]MontgomeryClaim{}
	for _, n := range []int{16, 24, 32, 48, 64} {
		claims[fmt.Sprint("montMul", n)] = MontgomeryClaim{n, []string{"x", "y"}}
		claims[fmt.Sprint("montSquare", n)] = MontgomeryClaim{n, []string{"x"}}
	}
	return claims
}

func (c MontgomeryClaim) ScratchWords() int { return 2*c.N + 10 }

// A ColumnClaim is about a function of (z, x, y, square, m, t) on numbers of n
// words, where t is scratch space and y is x in a square. With R = 2^64n, it says
// that for all x, y and m, if m.inverse·m = -1 modulo 2^64, the function writes
// only t, and calls reduceOnce(z, s, carry, m) once, with some q < R such that
//
//	(s + carry·R)·R = x·y + q·m.
type ColumnClaim struct {
	Function string
	N        int
	Square   bool
}

func (c ColumnClaim) String() string {
	return fmt.Sprintf("%s/%s%d", c.Function, map[bool]string{false: "mul", true: "square"}[c.Square], c.N)
}

// ColumnClaims covers each way into the unrolled loop of dot, its second and third
// passes, and the sizes of the assembly.
func ColumnClaims() (claims []ColumnClaim) {
	for _, square := range []bool{false, true} {
		claims = append(claims, ColumnClaim{"montUnrolled", 16, square})
		for _, n := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 24, 32, 33, 48, 64} {
			claims = append(claims, ColumnClaim{"montColumns", n, square})
		}
	}
	return claims
}
