// Package words has leaks, each beside a clean twin, for the architectures with
// words of 4 bytes.
package words

type record struct {
	public uint32
	secret uint32 //ct:secret
	key    []byte //ct:secret
}
