// Package bitpack writes 256 integers of d bits each as a string of bytes, least
// significant bit first: ByteEncode and ByteDecode of FIPS 203 (algorithms 5 and 6),
// and SimpleBitPack and SimpleBitUnpack of FIPS 204 (algorithms 16 and 18). Only d leaks.
//
//ct:strict
package bitpack

// Generic code does not inline encoding/binary, and a goroutine dump would show its arguments.

// Slack is how far past a string's end a kernel may read or write, since it moves
// 16 bytes at a time.
const Slack = 16

// Pack fills out[:32*d] from integers below 2^d, for d up to 32.
//
//ct:public d
func Pack[T uint16 | uint32](out []byte, f *[256]T, d int) {
	var pending uint64
	bits := 0
	for _, x := range f {
		pending |= uint64(x) << (bits & 31)
		if bits += d; bits >= 32 {
			word := (*[4]byte)(out)
			word[0], word[1], word[2], word[3] = byte(pending), byte(pending>>8), byte(pending>>16), byte(pending>>24)
			out, pending, bits = out[4:], pending>>32, bits-32
		}
	}
}

// Unpack reads the integers of in[:32*d].
//
//ct:public d
func Unpack[T uint16 | uint32](out *[256]T, in []byte, d int) {
	var pending uint64
	bits, mask := 0, uint64(1)<<d-1
	for i := range out {
		if bits < d {
			word := (*[4]byte)(in)
			pending |= uint64(uint32(word[0])|uint32(word[1])<<8|uint32(word[2])<<16|uint32(word[3])<<24) << (bits & 31)
			in, bits = in[4:], bits+32
		}
		out[i] = T(pending & mask)
		pending, bits = pending>>(d&63), bits-d
	}
}
