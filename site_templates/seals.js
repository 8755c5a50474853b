// The event format's keys and seals, through WebCrypto.
"use strict";

Turnpost.seals = {
  available: Boolean(window.crypto && crypto.subtle),
  unavailable: "Browsers do this only on a secure page. Open this one with https:// in its address.",

  bytes: (text) => new TextEncoder().encode(text),
  fromHex: (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16)),
  toHex: (bytes) => Array.from(new Uint8Array(bytes), (b) => b.toString(16).padStart(2, "0")).join(""),
  fromBase64: (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)),

  async hash(bytes) {
    return this.toHex(await crypto.subtle.digest("SHA-256", bytes));
  },

  async derive(from, label) {
    const secret = await crypto.subtle.importKey("raw", from, "HKDF", false, ["deriveBits"]);
    const how = { name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: this.bytes(`turnpost/1/${label}`) };
    return crypto.subtle.deriveBits(how, secret, 256);
  },

  async unwrap(link, wrapped) {
    const key = await crypto.subtle.importKey("raw", await this.derive(link, "wrap"), "AES-GCM", false, ["decrypt"]);
    const bytes = this.fromBase64(wrapped);
    const iv = bytes.slice(0, 12);
    return new Uint8Array(await crypto.subtle.decrypt({ name: "AES-GCM", iv }, key, bytes.slice(12)));
  },

  // Throws if the key is not the one that sealed the part, or if the part was changed.
  async open(secret, gameId, eventId, name, part) {
    if (await this.hash(secret) !== part.key_hash) throw new Error("another key");
    const key = await crypto.subtle.importKey("raw", secret, "AES-GCM", false, ["decrypt"]);
    const additionalData = this.bytes(`turnpost/1/${gameId}/${eventId}/${name}`);
    const how = { name: "AES-GCM", iv: this.fromHex(part.nonce), additionalData };
    return JSON.parse(new TextDecoder().decode(await crypto.subtle.decrypt(how, key, this.fromBase64(part.text))));
  },

  async draw(seed, label, sides) {
    const key = await crypto.subtle.importKey("raw", seed, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    const fairRange = 2n ** 256n - 2n ** 256n % sides;
    for (let attempt = 0; ; attempt++) {
      const digest = await crypto.subtle.sign("HMAC", key, this.bytes(`${label}#${attempt}`));
      const number = BigInt(`0x${this.toHex(digest)}`);
      if (number < fairRange) return number % sides + 1n;
    }
  },
};
