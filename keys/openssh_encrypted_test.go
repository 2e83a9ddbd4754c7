package keys

import (
	"bytes"
	"encoding/binary"
	"encoding/pem"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
)

// sshKeygenEncrypts returns k's file under the cipher, as ssh-keygen writes it.
func sshKeygenEncrypts(t testing.TB, k sampleKey, cipher, rounds string, passphrase []byte) []byte {
	t.Helper()
	dir := t.TempDir()
	saveFile(t, dir, "key", pem.EncodeToMemory(must(ssh.MarshalPrivateKey(k.std, "a comment"))))
	runTool(t, dir, "ssh-keygen", "-p", "-f", "key", "-Z", cipher, "-a", rounds, "-N", string(passphrase))
	return savedFile(t, dir, "key")
}

func sshBlobOf(file []byte) []byte {
	block, _ := pem.Decode(file)
	return block.Bytes
}

var sshPassphrase = []byte("pässword")

// The ciphers take turns with the types of key, since even one round is slow.
func TestOpenSSHCiphers(t *testing.T) {
	for i, cipher := range strings.Fields(string(runTool(t, ".", "ssh", "-Q", "cipher"))) {
		t.Run(cipher, func(t *testing.T) {
			if testing.Short() && cipher != "aes128-ctr" {
				t.Skip("slow under an emulator")
			}
			k := sample(t, sshSampleNames[i%len(sshSampleNames)])
			file := sshKeygenEncrypts(t, k, cipher, "1", sshPassphrase)
			if got, err := ParsePrivateKeyWithPassphrase(file, sshPassphrase); err != nil || !k.priv.Equal(got) {
				t.Errorf("got %v", err)
			}
			for how, saved := range resavedSSH(string(file)) {
				if _, err := ParsePrivateKey([]byte(saved)); !errors.Is(err, ErrMissingPassphrase) {
					t.Errorf("%s, with no passphrase: got %v", how, err)
				}
			}
			if strings.HasPrefix(cipher, "aes192") || strings.HasPrefix(cipher, "aes256") {
				return // They fail as their 128-bit kin do.
			}
			if _, err := ParsePrivateKeyWithPassphrase(file, []byte{}); !errors.Is(err, ErrWrongPassphrase) {
				t.Errorf("with a wrong passphrase: got %v", err)
			}
			if blob := sshBlobOf(file); strings.HasSuffix(cipher, "@openssh.com") {
				blob[len(blob)-1] ^= 1
				if _, err := parseOpenSSHPrivate(blob, sshPassphrase); !errors.Is(err, ErrWrongPassphrase) {
					t.Errorf("with a wrong tag: got %v", err)
				}
			}
		})
	}
}

func TestOpenSSHRounds(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under an emulator")
	}
	k := sample(t, "Ed25519")
	file := resavedSSH(string(sshKeygenEncrypts(t, k, "aes256-ctr", "3", sshPassphrase)))["UTF-16"]
	if got, err := ParsePrivateKeyWithPassphrase([]byte(file), sshPassphrase); err != nil || !k.priv.Equal(got) {
		t.Errorf("got %v", err)
	}
}

// With no passphrase there is no work, so each of these is refused before any.
func TestOpenSSHRefusedUnopened(t *testing.T) {
	header := sshPublicOf(t, sample(t, "Ed25519")).Marshal()
	bcrypt := func(salt string, rounds uint32) string {
		return string(binary.BigEndian.AppendUint32(sshStrings([]byte(salt)), rounds))
	}
	const ctr, gcm = "aes256-ctr", "aes256-gcm@openssh.com"
	usual, section := bcrypt("salt", 16), make([]byte, 32)
	for _, c := range []struct {
		frame   openSSHFrame
		trailer int
		want    string
	}{
		{openSSHFrame{ctr, "bcrypt", bcrypt("salt", maxBcryptRounds), 1, header, section}, 0, "no passphrase"},
		{openSSHFrame{gcm, "bcrypt", usual, 1, header, section}, 16, "no passphrase"},
		{openSSHFrame{ctr, "bcrypt", bcrypt("salt", maxBcryptRounds+1), 1, header, section}, 0, "limit of 2048"},
		{openSSHFrame{ctr, "bcrypt", bcrypt("salt", 1<<32-1), 1, header, section}, 0, "limit of 2048"},
		{openSSHFrame{ctr, "bcrypt", bcrypt("salt", 0), 1, header, section}, 0, "at least one round"},
		{openSSHFrame{ctr, "bcrypt", bcrypt("", 16), 1, header, section}, 0, "needs a salt"},
		{openSSHFrame{ctr, "bcrypt", usual[:9], 1, header, section}, 0, "needs a salt"},
		{openSSHFrame{ctr, "bcrypt", usual + "x", 1, header, section}, 0, "needs a salt"},
		{openSSHFrame{ctr, "argon2", usual, 1, header, section}, 0, "other than bcrypt"},
		{openSSHFrame{"arcfour256", "bcrypt", usual, 1, header, section}, 0, "RC4"},
		{openSSHFrame{"blowfish-cbc", "bcrypt", usual, 1, header, section}, 0, "Blowfish"},
		{openSSHFrame{"cast128-cbc", "bcrypt", usual, 1, header, section}, 0, "CAST-128"},
		{openSSHFrame{"aes256", "bcrypt", usual, 1, header, section}, 0, "unknown cipher"},
		{openSSHFrame{ctr, "bcrypt", usual, 2, header, section}, 0, "more than one"},
		{openSSHFrame{ctr, "bcrypt", usual, 1, header, section[:24]}, 0, "whole blocks"},
		{openSSHFrame{ctr, "bcrypt", usual, 1, header, nil}, 0, "whole blocks"},
		{openSSHFrame{ctr, "bcrypt", usual, 1, header, section}, 16, "after its last field"},
		{openSSHFrame{gcm, "bcrypt", usual, 1, header, section}, 15, "truncated"},
		{openSSHFrame{ctr, "bcrypt", usual, 1, sshStrings([]byte("ssh-dss"), nil), section}, 0, "DSA"},
		{openSSHFrame{ctr, "bcrypt", usual, 1, sshStrings([]byte(ssh.KeyAlgoSKED25519), nil), section}, 0, "FIDO"},
	} {
		blob := slices.Concat([]byte(openSSHMagic), ssh.Marshal(c.frame), make([]byte, c.trailer))
		_, err := parseOpenSSHPrivate(blob, nil)
		errorSays(t, err, c.want)
	}
}

// Nearly every change is judged with no passphrase, or else takes long: so a key is
// derived only for one round, and for one input in 256 besides the seeds.
func FuzzOpenSSHEncrypted(f *testing.F) {
	k := sample(f, "Ed25519")
	var seeds [][]byte
	for _, cipher := range []string{"aes128-ctr", "aes128-gcm@openssh.com"} {
		seeds = append(seeds, sshBlobOf(sshKeygenEncrypts(f, k, cipher, "1", sshPassphrase)))
		f.Add(seeds[len(seeds)-1])
	}
	f.Fuzz(func(t *testing.T, blob []byte) {
		if _, err := parseOpenSSHPrivate(blob, nil); !errors.Is(err, ErrMissingPassphrase) {
			if err != nil {
				errorSays(t, err, "")
			}
			return
		}
		e := readSSHEncryption(&sshReader{rest: blob[len(openSSHMagic):]})
		if e.rounds < 1 || e.rounds > maxBcryptRounds {
			t.Fatalf("it asks for a passphrase, with %d rounds", e.rounds)
		}
		isSeed := slices.ContainsFunc(seeds, func(seed []byte) bool { return bytes.Equal(seed, blob) })
		if e.rounds > 1 || !isSeed && byte(crc32.ChecksumIEEE(blob)) != 0 {
			return
		}
		switch got, err := parseOpenSSHPrivate(blob, sshPassphrase); {
		case err != nil && !isSeed:
			errorSays(t, err, "")
		case err != nil || !k.priv.Equal(got):
			t.Errorf("got another key, or the error %v", err)
		}
	})
}
