import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { licenceNotices } from './vite.licences.ts';

// The service worker is bundled by Workbox itself, after this build.
const licences = licenceNotices([
  'workbox-core',
  'workbox-precaching',
  'workbox-routing',
  'workbox-strategies',
]);

export default defineConfig({
  // Relative addresses let the build be served from any sub-path.
  base: './',
  plugins: [
    react(),
    licences.emit,
    VitePWA({
      registerType: 'prompt',
      injectRegister: false,
      manifest: {
        name: 'Kindling',
        short_name: 'Kindling',
        theme_color: '#c2470c',
        icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
      },
      workbox: {
        globPatterns: ['**/*.{html,js,css,ttf}'],
        maximumFileSizeToCacheInBytes: 8 * 2 ** 20,
        // Only the app's own files come from the cache. The bridge is never answered for.
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
        clientsClaim: true,
      },
    }),
  ],
  worker: { format: 'es', plugins: () => [licences.collect] },
  build: {
    outDir: 'dist/app',
    // The first browsers with light-dark(), @property and Intl.Segmenter.
    target: ['chrome123', 'firefox128', 'safari17.5'],
    // Monaco is one large chunk, loaded after the first screen.
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
  },
});
