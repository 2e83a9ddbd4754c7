//go:build !purego

package cpu

// A probe tries four forms of an instruction on every 128-bit lane of in, with
// vectors of one width: AES's middle and last rounds in both directions, or the
// four carry-less products.
type probe func(out *[4][64]byte, in *[2][64]byte)

func rounds128(out *[4][64]byte, in *[2][64]byte)
func rounds256(out *[4][64]byte, in *[2][64]byte)
func rounds512(out *[4][64]byte, in *[2][64]byte)
func products128(out *[4][64]byte, in *[2][64]byte)
func products256(out *[4][64]byte, in *[2][64]byte)
func products512(out *[4][64]byte, in *[2][64]byte)

// widensRightly reports whether an instruction gives the same results at every
// width that found allows. An emulator may offer a wide form and get it wrong:
// QEMU 7.2 does so with the upper lane of VAESENC and VAESDEC.
func widensRightly(found Features, at128, at256, at512 probe) bool {
	var v struct {
		in           [2][64]byte
		narrow, wide [4][64]byte
	}
	for i := range 128 {
		v.in[i/64][i%64] = byte(167*i + 13) // all different
	}
	at128(&v.narrow, &v.in)
	at256(&v.wide, &v.in)
	if v.wide == v.narrow && found.Contains(AVX512) {
		clear(v.wide[:])
		at512(&v.wide, &v.in)
	}
	return v.wide == v.narrow
}
