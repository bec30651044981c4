export { Laptop as icon } from 'lucide-react';
