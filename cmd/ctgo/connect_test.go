package main

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/edit"
	"github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/table"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// traps are functions without which Go's primitives do nothing, on amd64 and arm.
var traps = [][2]string{
	{"crypto/internal/fips140/aes", "func New([]byte) (*Block, error)"},
	{"crypto/internal/fips140/aes/gcm", "func New(*aes.Block, int, int) (*GCM, error)"},
	{"crypto/internal/fips140/aes/gcm", "func GHASH(*[16]byte, ...[]byte) []byte"},
	{"crypto/sha1", "func (*digest) Write([]byte) (int, error)"},
	{"crypto/internal/fips140/sha256", "func (*Digest) Write([]byte) (int, error)"},
	{"crypto/internal/fips140/sha512", "func (*Digest) Write([]byte) (int, error)"},
	{"crypto/internal/fips140/sha3", "func (*Digest) Write([]byte) (int, error)"},
	{"crypto/internal/fips140/hmac", "func New(func() H, []byte) *HMAC"},
	{"crypto/internal/fips140/nistec", "func NewP256Point() *P256Point"},
	{"crypto/internal/fips140/nistec", "func NewP384Point() *P384Point"},
	{"crypto/internal/fips140/nistec", "func NewP521Point() *P521Point"},
	{"crypto/internal/fips140/edwards25519/field", "func (*Element) Swap(*Element, int)"},
	{"crypto/internal/fips140/edwards25519/field", "func (*Element) Invert(*Element) *Element"},
	{"crypto/internal/fips140/bigmod", "func (*Nat) Exp(*Nat, []byte, *Modulus) *Nat"},
	{"crypto/internal/fips140/bigmod", "func (*Nat) ExpShortVarTime(*Nat, uint, *Modulus) *Nat"},
	{"crypto/internal/fips140/mlkem", "func ntt(ringElement) nttElement"},
	{"vendor/golang.org/x/crypto/chacha20", "func quarterRound(uint32, uint32, uint32, uint32) (uint32, uint32, uint32, uint32)"},
	{"vendor/golang.org/x/crypto/chacha20poly1305", "func setupState(*[16]uint32, *[32]byte, []byte)"},
	{"vendor/golang.org/x/crypto/internal/poly1305", "func finalize(*[TagSize]byte, *[3]uint64, *[2]uint64)"},
	{"golang.org/x/crypto/chacha20", "func quarterRound(uint32, uint32, uint32, uint32) (uint32, uint32, uint32, uint32)"},
	{"golang.org/x/crypto/internal/poly1305", "func finalize(*[TagSize]byte, *[3]uint64, *[2]uint64)"},
}

// trapped returns the flag for an overlay under which Go's primitives say when they run.
func (u user) trapped() string {
	var set edit.Set
	for _, trap := range traps {
		set.Funcs = append(set.Funcs, edit.Func{In: trap[0], Signature: trap[1], Do: fmt.Sprintf("println(%q)", "ran: "+trap[0])})
	}
	xcrypto, goroot := u.ownXCrypto(), goEnv("GOROOT")
	changed := must(set.Apply(edit.Tree{Read: os.ReadFile, Dir: func(pkg string) string {
		if rest, ok := strings.CutPrefix(pkg, table.XCrypto); ok {
			return xcrypto + rest
		}
		return filepath.Join(goroot, "src", pkg)
	}}))
	return "-overlay=" + must(store(u.TempDir()).overlay(overlay{map[string]string{}}, changed))
}

func TestNoneOfGosPrimitivesRuns(t *testing.T) {
	u := newUser(t, "peer", true).overlayingGo()
	flag := u.trapped()
	ran := func(u user, command ...string) (packages []string) {
		out := u.expect(0, "SSH connections", command[0], append(command[1:], "connect")...)
		for _, trap := range traps {
			if strings.Contains(out, "ran: "+trap[0]+"\n") {
				packages = append(packages, trap[0])
			}
		}
		return packages
	}
	withoutAES := u.with("GODEBUG=cpu.aes=off,cpu.pclmulqdq=off")

	u.must("ctgo", "build", flag, "-o", "routed")
	u.with("GOARCH=arm").must("ctgo", "build", flag, "-o", "arm")
	for name, packages := range map[string][]string{
		"here":        ran(u, u.path("routed")),
		"without AES": ran(withoutAES, u.path("routed")),
		"on arm":      ran(u, testutil.Program(t, "qemu-arm"), u.path("arm")),
	} {
		if packages != nil {
			t.Errorf("%s, Go's code ran in %q", name, packages)
		}
	}

	u.must("go", "build", flag, "-o", "plain")
	sprung := strings.Join(append(ran(u, u.path("plain")), ran(u.with("GODEBUG=cpu.all=off"), u.path("plain"))...), " ") + " "
	for _, trap := range traps {
		if !strings.Contains(sprung, trap[0]+" ") {
			t.Errorf("the trap in %s misses a plain build", trap[0])
		}
	}
}

func TestRealClients(t *testing.T) {
	u := newUser(t, "peer", true)
	u.must("ctgo", "build")
	server := u.command(u.path("peer"), "serve")
	input, output := must(server.StdinPipe()), must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer server.Wait()
	defer input.Close()
	var web, shell string
	must(fmt.Fscan(output, &web, &shell))

	const greeting = "hello from the peer"
	u.expect(0, greeting, testutil.Program(t, "curl"), "-q", "--noproxy", "*", "-sSk", "https://"+web)
	for _, options := range []string{"-tls1_3", "-tls1_3 -ciphersuites TLS_CHACHA20_POLY1305_SHA256 -groups P-256", "-tls1_2"} {
		client := u.command(testutil.Program(t, "openssl4"), strings.Fields("s_client -quiet -connect "+web+" "+options)...)
		client.Stdin = strings.NewReader("GET / HTTP/1.0\r\n\r\n")
		if out, _ := client.CombinedOutput(); !strings.Contains(string(out), greeting) {
			t.Errorf("openssl s_client %s: %s", options, out)
		}
	}
	host, port, _ := net.SplitHostPort(shell)
	for _, cipher := range []string{"chacha20-poly1305@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr"} {
		u.expect(0, greeting, testutil.Program(t, "ssh"), "-F", "none", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile="+u.path("hosts"),
			"-o", "BatchMode=yes", "-c", cipher, "-p", port, host, "greet")
	}
}

// BenchmarkTLS gives each figure as a ratio to a plain build's, but for the size.
func BenchmarkTLS(b *testing.B) {
	u := newUser(b, "peer", true)
	best := map[string]*[2]float64{"go": {1e18, 1e18}, "ctgo": {1e18, 1e18}}
	size := map[string]int64{}
	for tool := range best {
		u.must(tool, "build", "-ldflags=-s -w", "-o", tool+".exe")
		size[tool] = must(os.Stat(u.path(tool + ".exe"))).Size()
	}
	for b.Loop() {
		for tool, least := range best {
			var handshake, download float64
			must(fmt.Sscan(u.must(u.path(tool+".exe"), "time"), &handshake, &download))
			*least = [2]float64{min(least[0], handshake), min(least[1], download)}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best["ctgo"][0]/1000, "µs/handshake")
	b.ReportMetric(best["go"][0]/best["ctgo"][0], "handshake-vs-Go")
	b.ReportMetric(best["go"][1]/best["ctgo"][1], "HTTPS-vs-Go")
	b.ReportMetric(float64(size["ctgo"]-size["go"])/1024, "KiB-more")
}
