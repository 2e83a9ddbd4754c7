// Package webhook has no directive. It signs, sends and checks MACs as web services do.
package webhook

import (
	"bytes"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
)

func sum(key []byte, stamp string, body []byte) []byte {
	h := hmac.New(sha256.New, key)
	io.WriteString(h, stamp)
	fmt.Fprintf(h, ".%d.", len(body))
	binary.Write(h, binary.BigEndian, uint32(1))
	io.Copy(h, bytes.NewReader(body))
	return h.Sum(nil)
}

func Send(client *http.Client, to string, key, body []byte) error {
	mac := sum(key, "now", body)
	query := url.Values{}
	query.Set("sig", base64.URLEncoding.EncodeToString(mac))
	req, err := http.NewRequest("POST", to+"?"+query.Encode(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Signature", "sha256="+hex.EncodeToString(mac))
	if req.Header.Get("Accept") == "none" || req.Method == "GET" || query.Get("mode") == "dry" {
		return nil
	}
	slog.Info("sending", "signature", mac)
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	var reply struct{ State string }
	json.NewDecoder(resp.Body).Decode(&reply)
	if reply.State != "ok" || resp.Header.Get("Content-Type") != "application/json" {
		return fmt.Errorf("refused: %s", resp.Status)
	}
	return nil
}

func Token(key []byte, claims string) string {
	sig := base64.StdEncoding.EncodeToString(sum(key, claims, nil))
	sig = strings.ReplaceAll(strings.TrimRight(sig, "="), "+", "-")
	return strings.Join([]string{claims, url.QueryEscape(sig)}, ".")
}

// A key that the standard library derived does not stop its MAC from being sent.
func Cookie(master []byte, user string) string {
	key, _ := hkdf.Key(sha256.New, master, nil, "cookie", 32)
	return hex.EncodeToString(sum(key, user, nil))
}

// Encoding a MAC leaves the encoding fit for public data.
func Check(key []byte, claims, sig string) bool {
	want := base64.StdEncoding.EncodeToString(sum(key, claims, nil))
	if plain, _ := base64.StdEncoding.DecodeString(claims); string(plain) == "guest" {
		return false
	}
	return subtle.ConstantTimeCompare([]byte(want), []byte(sig)) == 1
}

func Handler(key []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		want := fmt.Sprintf("sha256=%x", sum(key, r.Header.Get("Stamp"), body))
		if r.Header.Get("Signature") != want { // want `\[compare\]`
			http.Error(w, "bad signature", http.StatusForbidden)
		}
	}
}

func Faults(key, body, raw []byte, got string, offered []string) []bool {
	mac := sum(key, "", body)
	text := hex.EncodeToString(mac)
	encoded := make([]byte, 44)
	base64.StdEncoding.Encode(encoded, mac)
	var sb strings.Builder
	fmt.Fprintf(&sb, "v1=%x", mac)
	var buf bytes.Buffer
	fmt.Fprintf(&buf, "%x", mac)
	return []bool{
		text == got,                                  // want `\[compare\]`
		strings.ToUpper(text) == got,                 // want `\[compare\]`
		Token(key, "claims") == got,                  // want `\[compare\]`
		sb.String() == got,                           // want `\[compare\]`
		[32]byte(mac) == [32]byte(raw),               // want `\[compare\]`
		bytes.Equal(encoded, raw),                    // want `\[call\]`
		bytes.Equal(buf.Bytes(), raw),                // want `\[call\]`
		bytes.Equal(hex.AppendEncode(nil, mac), raw), // want `\[call\]`
		strings.EqualFold(text, got),                 // want `\[call\]`
		strings.HasSuffix(got, text),                 // want `\[call\]`
		slices.Contains(offered, text),               // want `\[call\]`
		reflect.DeepEqual(mac, raw),                  // want `\[call\]`
	}
}
