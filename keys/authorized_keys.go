package keys

import (
	"bytes"
	"encoding/base64"
	"errors"
	"strings"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/armor"
)

var (
	errSSHLineBase64 = errors.New("keys: the OpenSSH public key is truncated, broken across lines, or not valid base64")
	errSSHLineType   = errors.New("keys: the OpenSSH public key is not of the type that its line names")
	errSSHLineMany   = errors.New("keys: found two different OpenSSH public keys; pass one line at a time")
)

// hasSSHKeyTags looks for the name first: base64 has no hyphen, so its digits
// cannot sway the verdict.
func hasSSHKeyTags(text []byte) bool {
	named := armor.Contains(text, "ssh-") || armor.Contains(text, sshECDSAPrefix) || armor.Contains(text, "sk-")
	return named && (armor.Contains(text, " AAAA") || armor.Contains(text, "\tAAAA"))
}

// parseAuthorizedKey decodes the key in a .pub or authorized_keys file, as
// sshd(8) describes it. It skips options, comments and lines that hold no key.
// found says whether any line has the look of a key, valid or not.
func parseAuthorizedKey(text []byte) (key PublicKey, found bool, err error) {
	if !hasSSHKeyTags(text) {
		return nil, false, nil // It may be a raw key, whose line ends would tell too much.
	}
	var first []byte
	for _, written := range findSSHKeys(text) {
		blob, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(written.encoded, "="))
		if err != nil {
			return nil, true, errSSHLineBase64
		}
		if key == nil || !bytes.Equal(blob, first) {
			next, err := parseSSHPublic(blob)
			if err != nil {
				return nil, true, err
			}
			if key != nil && !key.Equal(next) {
				return nil, true, errSSHLineMany
			}
			key, first = next, blob
		}
		if r := (sshReader{rest: blob}); ct.EqualBytes(r.string(), []byte(written.algorithm)) == 0 {
			return nil, true, errSSHLineType
		}
	}
	return key, key != nil, nil
}

// An sshKeyText is the middle of "[options] algorithm base64 [comment]".
type sshKeyText struct{ algorithm, encoded string }

// findSSHKeys returns the keys of text as public data. Of the rest it reveals only
// the characters' classes: a line may be part of a private key that lost its boundaries.
func findSSHKeys(text []byte) (found []sshKeyText) {
	for _, line := range armor.Lines(text) {
		fields := armor.Fields(line)
		if len(fields) == 0 || armor.HasPrefix(fields[0], "#") {
			continue
		}
		if !startsSSHKey(fields) {
			fields = fields[1:] // the options
		}
		// What follows a key is a comment, unless line breaks were spelt out as in JSON.
		joined := armor.Contains(line, `\n`)
		for ; startsSSHKey(fields); fields = fields[2:] {
			algorithm := fields[0] //ct:declassify a format's tag: the name of an algorithm
			encoded := fields[1]   //ct:declassify the public key is published
			found = append(found, sshKeyText{string(algorithm), string(encoded)})
			if !joined {
				break
			}
		}
	}
	return found
}

// startsSSHKey reports whether the first two fields look like an algorithm and its
// key. A key starts with the length of a short name, and so in base64 with AAAA.
func startsSSHKey(fields [][]byte) bool {
	for _, prefix := range [...]string{"ssh-", sshECDSAPrefix, "sk-"} {
		if len(fields) >= 2 && armor.HasPrefix(fields[0], prefix) {
			return armor.HasPrefix(fields[1], "AAAA")
		}
	}
	return false
}
