package speed

import (
	"encoding/binary"
	"errors"
	"fmt"

	xchacha "golang.org/x/crypto/chacha20"

	//lint:ignore SA1019 It is Go's only public Poly1305, and so the peer.
	xpoly "golang.org/x/crypto/poly1305"

	"github.com/ctcrypto/ctcrypto/chacha20/openssh"
)

func init() { register(openSSHRows) }

// openSSHRows count the bytes of a packet's body. Opening includes decrypting
// the length alone, as a transport must.
func openSSHRows() []Row {
	ours := func() packetCipher { return must(openssh.New(filler(openssh.KeySize))) }
	std := func() packetCipher { return (*xPacketCipher)(filler(openssh.KeySize)) }
	var seal, open []Row
	for _, size := range []int{64, 1344, 16384} {
		seal = append(seal, Row{
			Name: fmt.Sprintf("ChaCha20-Poly1305-SSH/%d", size), Bytes: size,
			ours: sealPackets(ours, size), std: sealPackets(std, size),
		})
		open = append(open, Row{
			Name: fmt.Sprintf("ChaCha20-Poly1305-SSH-open/%d", size), Bytes: size,
			ours: openPackets(ours, ours, size), std: openPackets(std, ours, size),
		})
	}
	return append(seal, open...)
}

type packetCipher interface {
	Seal(dst []byte, seq uint32, packet []byte) []byte
	DecryptLength(seq uint32, encrypted [openssh.LengthSize]byte) uint32
	Open(dst []byte, seq uint32, sealed []byte) ([]byte, error)
}

// packetBuffers returns a packet with room for its tag, and room for an output.
func packetBuffers(size int) (packet, out []byte) {
	in, out := buffers(openssh.LengthSize + size + openssh.Overhead)
	binary.BigEndian.PutUint32(in, uint32(size))
	return in[:openssh.LengthSize+size], out[:0]
}

func sealPackets(create func() packetCipher, size int) side {
	return func() loop {
		c := create()
		packet, out := packetBuffers(size)
		return func(n int) {
			for seq := range n {
				c.Seal(out, uint32(seq), packet)
			}
		}
	}
}

func openPackets(create, createSender func() packetCipher, size int) side {
	return func() loop {
		const seq = 3
		c, sender := create(), createSender()
		packet, out := packetBuffers(size)
		sealed := sender.Seal(packet[:0], seq, packet)
		return func(n int) {
			for range n {
				length := c.DecryptLength(seq, [openssh.LengthSize]byte(sealed))
				must(c.Open(out, seq, sealed[:openssh.LengthSize+length+openssh.Overhead]))
			}
		}
	}
}

// xPacketCipher is the construction on x/crypto, whose ssh package does not
// export its own. It needs room in dst, and checks nothing but the tag.
type xPacketCipher [openssh.KeySize]byte

var errPacketTag = errors.New("wrong tag on an SSH packet")

// start sets stream to the keystream of one half of the key.
func (*xPacketCipher) start(stream *xchacha.Cipher, half []byte, seq uint32) {
	var nonce [xchacha.NonceSize]byte
	binary.BigEndian.PutUint32(nonce[8:], seq)
	s, _ := xchacha.NewUnauthenticatedCipher(half, nonce[:]) // the sizes are right
	*stream = *s
}

// body returns the Poly1305 key, and leaves stream at the body's first block.
func (c *xPacketCipher) body(stream *xchacha.Cipher, seq uint32) (macKey [32]byte) {
	c.start(stream, c[:32], seq)
	stream.XORKeyStream(macKey[:], macKey[:])
	stream.SetCounter(1)
	return macKey
}

func (c *xPacketCipher) DecryptLength(seq uint32, length [openssh.LengthSize]byte) uint32 {
	var stream xchacha.Cipher
	c.start(&stream, c[32:], seq)
	stream.XORKeyStream(length[:], length[:])
	return binary.BigEndian.Uint32(length[:])
}

func (c *xPacketCipher) Seal(dst []byte, seq uint32, packet []byte) []byte {
	dst = binary.BigEndian.AppendUint32(dst, c.DecryptLength(seq, [openssh.LengthSize]byte(packet)))[:len(packet)]
	var stream xchacha.Cipher
	macKey := c.body(&stream, seq)
	stream.XORKeyStream(dst[openssh.LengthSize:], packet[openssh.LengthSize:])
	var tag [xpoly.TagSize]byte
	xpoly.Sum(&tag, dst, &macKey)
	return append(dst, tag[:]...)
}

// Open does not decrypt the length again: the size of sealed gives it.
func (c *xPacketCipher) Open(dst []byte, seq uint32, sealed []byte) ([]byte, error) {
	n := len(sealed) - xpoly.TagSize
	var stream xchacha.Cipher
	macKey := c.body(&stream, seq)
	if !xpoly.Verify((*[xpoly.TagSize]byte)(sealed[n:]), sealed[:n], &macKey) {
		return nil, errPacketTag
	}
	dst = binary.BigEndian.AppendUint32(dst, uint32(n-openssh.LengthSize))[:n]
	stream.XORKeyStream(dst[openssh.LengthSize:], sealed[openssh.LengthSize:n])
	return dst, nil
}
