package main

import (
	"crypto"
	"io"
	"net"
	"strings"

	"golang.org/x/crypto/ssh"
)

// serveSSH lets anyone in, and answers any command with the greeting.
func serveSSH(conn net.Conn, key crypto.Signer) {
	defer conn.Close()
	config := &ssh.ServerConfig{NoClientAuth: true}
	config.AddHostKey(must(ssh.NewSignerFromSigner(key)))
	_, channels, requests, err := ssh.NewServerConn(conn, config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for offered := range channels {
		channel, requests, err := offered.Accept()
		check(err)
		for r := range requests {
			if r.Reply(true, nil); r.Type == "exec" {
				io.WriteString(channel, greeting)
				channel.SendRequest("exit-status", false, make([]byte, 4))
				channel.Close()
			}
		}
	}
}

// connectSSH tries each key, each cipher, and each key exchange but those in finite fields.
func connectSSH(keys map[string]crypto.Signer) (count int) {
	try := func(key crypto.Signer, config ssh.Config) {
		a, b := connected()
		go serveSSH(b, key)
		hostKey := ssh.FixedHostKey(must(ssh.NewPublicKey(key.Public())))
		conn, channels, requests, err := ssh.NewClientConn(a, "peer", &ssh.ClientConfig{Config: config, HostKeyCallback: hostKey})
		check(err)
		client := ssh.NewClient(conn, channels, requests)
		defer client.Close()
		if string(must(must(client.NewSession()).Output("greet"))) != greeting {
			panic("the greeting changed")
		}
		count++
	}
	for _, key := range keys {
		try(key, ssh.Config{})
	}
	for _, exchange := range ssh.SupportedAlgorithms().KeyExchanges {
		if !strings.HasPrefix(exchange, "diffie-hellman") {
			try(keys["Ed25519"], ssh.Config{KeyExchanges: []string{exchange}})
		}
	}
	for _, cipher := range ssh.SupportedAlgorithms().Ciphers {
		try(keys["Ed25519"], ssh.Config{Ciphers: []string{cipher}})
	}
	return count
}
