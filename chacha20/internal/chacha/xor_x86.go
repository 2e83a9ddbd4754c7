//go:build (amd64 || 386) && !purego

package chacha

// The kernels are twins of xorReference. Each takes any length, touches
// len(src) bytes of both slices, and erases its frame.

//go:noescape
func xorSSE2(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)

//go:noescape
func xorSSSE3(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int)
