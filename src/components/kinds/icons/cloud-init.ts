export { CloudCog as icon } from 'lucide-react';
