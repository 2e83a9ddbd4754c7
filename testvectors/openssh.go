package testvectors

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/chacha20/openssh"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(openSSHSets) }

func openSSHSets() []set {
	uses := []*backend.Primitive{backend.OpenSSH, backend.ChaCha20, backend.Poly1305}
	return []set{
		define("chacha20-poly1305-openssh", sshRecord{}, uses...),
		define("chacha20-poly1305-openssh-lengths", sshSweep{}, uses...),
	}
}

// sshSlot is the place of one packet in a connection.
type sshSlot struct {
	Key hexBytes `field:"key"`
	Seq uint32   `field:"seq"`
}

// mustOpen decrypts the length, and opens a copy of the packet in place.
func (s *sshSlot) mustOpen(c *openssh.Cipher, sealed, want []byte) error {
	buffer := slices.Clone(sealed)
	got, err := c.Open(buffer[:0], s.Seq, buffer)
	if err != nil {
		return fmt.Errorf("a valid packet was rejected: %w", err)
	}
	length := c.DecryptLength(s.Seq, [openssh.LengthSize]byte(sealed))
	return cmp.Or(
		expect("the plaintext", got, want),
		expect("the length", binary.BigEndian.AppendUint32(nil, length), got[:openssh.LengthSize]))
}

func (s *sshSlot) mustReject(c *openssh.Cipher, sealed []byte) error {
	dst := make([]byte, len(sealed))
	if _, err := c.Open(dst[:0], s.Seq, sealed); err == nil {
		return errors.New("a forged packet was accepted")
	}
	return expect("the buffer after a failed Open", dst, make([]byte, len(dst)))
}

// An sshRecord is one packet. Both texts start with the length.
type sshRecord struct {
	verdict
	sshSlot
	Plaintext  hexBytes `field:"plaintext,optional"`
	Ciphertext hexBytes `field:"ciphertext"`
	Tag        hexBytes `field:"tag"`
}

func (r *sshRecord) validate() error {
	if r.valid() && r.Plaintext == nil {
		return missing("plaintext")
	}
	return nil
}

func (r *sshRecord) check() error {
	c, err := openssh.New(r.Key)
	if err != nil {
		return err
	}
	sealed := slices.Concat(r.Ciphertext, r.Tag)
	if !r.valid() {
		return r.mustReject(c, sealed)
	}
	// Opening first shows that the plaintext is a packet, which Seal insists on.
	if err := r.mustOpen(c, sealed, r.Plaintext); err != nil {
		return err
	}
	return expect("the sealed packet", c.Seal(nil, r.Seq, r.Plaintext), sealed)
}

// An sshSweep varies the length of the body. Its outputs are the sealed packets.
// Each must also open, and must not with one bit flipped.
type sshSweep struct {
	sshSlot
	sweep
}

func (r *sshSweep) check() error {
	c, err := openssh.New(r.Key)
	if err != nil {
		return err
	}
	return r.each(func(body []byte) ([]byte, error) {
		packet := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...)
		sealed := c.Seal(nil, r.Seq, packet)
		forged := slices.Clone(sealed)
		forged[len(packet)+len(body)%openssh.Overhead] ^= 1
		return sealed, cmp.Or(r.mustOpen(c, sealed, packet), r.mustReject(c, forged))
	})
}
