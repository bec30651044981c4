export { Server as icon } from 'lucide-react';
